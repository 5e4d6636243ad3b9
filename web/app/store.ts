import { useSyncExternalStore } from "react";

type Source<Value> = { subscribe(listener: () => void): () => void; getSnapshot(): Value };

/** A value that lives outside React, and that components can follow with `useStore`. */
export class Store<Value> implements Source<Value> {
  readonly #listeners = new Set<() => void>();
  #value: Value;

  constructor(value: Value) {
    this.#value = value;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  readonly getSnapshot = (): Value => this.#value;

  set(value: Value): void {
    this.#value = value;
    for (const listener of [...this.#listeners]) listener();
  }

  update(change: (value: Value) => Value): void {
    this.set(change(this.#value));
  }
}

export function useStore<Value>({ subscribe, getSnapshot }: Source<Value>): Value {
  return useSyncExternalStore(subscribe, getSnapshot);
}
