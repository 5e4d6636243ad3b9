import { sameName } from "../../client/names.ts";
import { EXIT, Failure, usageError } from "../failure.ts";

/** The one item with this id or name. */
export function named<Item extends { id: string; name: string }>(
  items: readonly Item[],
  wanted: string,
  noun: string,
): Item {
  const matches = items.filter(({ id, name }) => id === wanted || sameName(name, wanted));
  const [only] = matches;
  if (!only) throw new Failure(EXIT.notFound, `There is no ${noun} with that id or name.`);
  if (matches.length > 1)
    throw usageError(`Several have that name. Give an id: ${matches.map(({ id }) => id).join(", ")}.`);
  return only;
}
