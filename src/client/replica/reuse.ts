/** A view tells by identity what has changed, so these give back the old value where the new one says the same. */

export function reuse<Value>(old: Value | undefined, next: Value): Value {
  return old !== undefined && JSON.stringify(old) === JSON.stringify(next) ? old : next;
}

export function reuseList<Item>(old: readonly Item[] | undefined, next: readonly Item[]): readonly Item[] {
  return old?.length === next.length && old.every((item, index) => item === next[index]) ? old : next;
}

export function reuseFields<Value extends object>(old: Value | undefined, next: Value): Value {
  return old && (Object.keys(next) as (keyof Value)[]).every((key) => old[key] === next[key]) ? old : next;
}
