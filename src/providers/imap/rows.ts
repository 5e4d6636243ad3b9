import type { FetchMessageObject, FetchQueryObject } from "imapflow";
import type { Session } from "./connection.ts";

const ITEMS = ["flags", "internalDate", "size", "bodyStructure", "source", "headers", "labels"] as const;

/**
 * One row for each message of a UID set; on Gmail, flags come with labels. A server may spread a message's items over
 * several FETCH responses, and mix in news of other clients' changes, with or without a UID (RFC 9051 7.5.2).
 */
export async function* fetchRows(
  session: Session,
  set: string,
  items: FetchQueryObject,
  changedSince?: bigint,
): AsyncGenerator<FetchMessageObject> {
  const { client } = session;
  const query = { ...items, uid: true, labels: items.flags && client.capabilities.has("X-GM-EXT-1") };
  const asked = ITEMS.filter((item) => query[item]);
  const isWhole = (row: FetchMessageObject): boolean =>
    row.uid !== undefined &&
    asked.every((item) => row[item] !== undefined) &&
    (row.bodyParts?.size ?? 0) >= (query.bodyParts?.length ?? 0);
  // A message's number can pass to another between two responses, so only neighbours are joined.
  let held: FetchMessageObject | undefined;
  for await (let row of client.fetch(set, query, { uid: true, changedSince })) {
    if (client.enabled.has("UIDONLY")) row.uid = row.seq;
    if (held && held.seq === row.seq && (held.uid ?? row.uid) === (row.uid ?? held.uid))
      row = { ...held, ...row, bodyParts: new Map([...(held.bodyParts ?? []), ...(row.bodyParts ?? [])]) };
    else if (held?.uid !== undefined) yield held;
    held = isWhole(row) ? undefined : row;
    if (held) session.strayRows += 1;
    else yield row;
  }
  if (held?.uid !== undefined) yield held;
}
