import { Store } from "../app/store.ts";

export type Leaving = {
  /** The view, as JSON, from which they have gone. */
  readonly view: string;
  readonly ids: ReadonlySet<string>;
  /** The replica has heard of the move, so a list that is not stale shows it. */
  readonly isApplied: boolean;
};

/** Which rows a list has is the daemon's to say. These were just moved away, and are hidden until it has said so. */
export const leaving = new Store<readonly Leaving[]>([]);
