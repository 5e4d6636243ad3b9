import Type from "typebox";
import { readFrames } from "../../client/frames.ts";
import { DEFAULT_SILENCE_MS } from "../../client/patience.ts";
import { ApiError } from "../../model/errors.ts";
import type { Cause, MessageChangeAssertion } from "../../model/events.ts";
import { described, strict } from "../../model/schema.ts";
import type { Session } from "../session.ts";
import { READS_MAIL, tool } from "../tool.ts";
import { notice, noticeField, rowFields, rowOf } from "../views.ts";

const DEFAULT_ROWS = 25;

type Page = { readonly changes: MessageChangeAssertion[]; readonly seq: number; readonly more: boolean };

export const listChanges = tool({
  name: "list_changes",
  title: "List what changed",
  description:
    "The messages that arrived, changed or were deleted since a cursor, oldest change first. Call it with no cursor to get one for the present moment, and keep the cursor of each answer for the next call.",
  needs: ["read"],
  // Streams are denied under a query caveat.
  unless: ({ query }) => query !== undefined,
  annotations: READS_MAIL,
  input: {
    cursor: Type.Optional(Type.String({ pattern: "^\\d{1,16}$" })),
    onlyArrivals: Type.Optional(described("Only newly received mail.", Type.Boolean())),
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 100, description: `${DEFAULT_ROWS} by default.` })),
  },
  output: {
    ...noticeField,
    changes: Type.Array(
      strict({
        change: described(
          "`added` is new but was not received, such as a draft.",
          Type.Enum(["arrived", "added", "changed", "deleted"]),
        ),
        ...rowFields,
      }),
    ),
    cursor: Type.String(),
    more: described("Whether to call again at once.", Type.Boolean()),
  },
  async run(session, { cursor, onlyArrivals = false, limit = DEFAULT_ROWS }) {
    // Older mail that a sync brings in is no news.
    const cause: Cause[] = onlyArrivals ? ["arrival"] : ["arrival", "command", "remote"];
    const page = await pageAfter(session, cursor === undefined ? undefined : Number(cursor), cause, limit);
    const changes = [];
    for (const assertion of page.changes) {
      const message = assertion.after ?? assertion.before;
      if (message) changes.push({ change: kindOf(assertion), ...(await rowOf(session, message)) });
    }
    return { notice, changes, cursor: String(page.seq), more: page.more };
  },
});

/** Reads the backlog and not a catch-up, which cannot be left off in the middle. One row stands for each message. */
function pageAfter(session: Session, afterSeq: number | undefined, cause: Cause[], limit: number): Promise<Page> {
  const { client, scope, signal } = session;
  const changes = new Map<string, MessageChangeAssertion>();
  let seq = afterSeq ?? 0;
  const query = { ...scope, afterSeq, cause, topic: ["message.changed" as const] };
  return readFrames(client, query, { signal, silenceMs: DEFAULT_SILENCE_MS }, (frames) => {
    for (const { name, data } of frames) {
      if (name === "checkpoint") return { changes: [...changes.values()], seq: data.seq, more: false };
      if (name === "gap")
        throw new ApiError(
          "invalid_cursor",
          "The cursor is too old, or not from here. Get a new one, then search for what you missed.",
        );
      if (name !== undefined || data.topic !== "message.changed") continue;
      const first = changes.get(data.payload.messageId);
      if (!first && changes.size === limit) return { changes: [...changes.values()], seq, more: true };
      changes.set(data.payload.messageId, { ...(first ?? data.payload), after: data.payload.after });
      seq = data.seq;
    }
    return undefined;
  });
}

function kindOf({ before, after, cause }: MessageChangeAssertion): "arrived" | "added" | "changed" | "deleted" {
  if (after === null) return "deleted";
  if (cause === "arrival") return "arrived";
  return before === null ? "added" : "changed";
}
