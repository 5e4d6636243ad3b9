// Replicas built from the frames alone, so that they do not share a fault with the client library.
import { expect } from "vitest";

/** Only the changed message gets an assertion, so its siblings may hold an older conversation token. */
function comparable(state) {
  return state?.conversation ? { ...state, conversation: state.conversation.conversationId } : state;
}

export function byId(states) {
  return Object.fromEntries(states.map((state) => [state.id, comparable(state)]));
}

/** Each `before` must be what the replica holds: no change is missing between two assertions. */
function applyChanges(replica, changes) {
  const next = { ...replica };
  for (const { id, messageId = id, before, after } of changes) {
    expect(comparable(before)).toEqual(next[messageId] ?? null);
    if (after) next[messageId] = comparable(after);
    else delete next[messageId];
  }
  return next;
}

const topic = "message.changed,mailbox.changed";

async function finite(api, query) {
  const stream = await api.stream(query);
  await stream.ended;
  return stream;
}

export async function snapshotOf(api, accountId) {
  const streams = await Promise.all(
    ["message", "mailbox"].map((objectType) => finite(api, { mode: "snapshot", accountId, objectType })),
  );
  const assertions = streams.flatMap(({ frames }) => frames.filter(({ name }) => name === "snapshot.assertion"));
  return {
    objects: applyChanges(
      {},
      assertions.map(({ data }) => data),
    ),
    seq: streams[0].frames[0].data.seq,
  };
}

export async function caughtUp(api, accountId, { objects, seq }) {
  const stream = await finite(api, { mode: "catch-up", accountId, afterSeq: seq, topic });
  expect(stream.frames.at(-1).name).toBe("catch-up.end");
  return {
    objects: applyChanges(
      objects,
      stream.events().map(({ payload }) => payload),
    ),
    seq: stream.frames.at(-1).data.seq,
  };
}

/** Follows live events from a snapshot, and resumes where it was after a restart. */
export async function liveReplica(api, accountId, start) {
  const events = [];
  const open = () => api.stream({ accountId, topic, afterSeq: events.at(-1)?.seq ?? start.seq });
  let stream = await open();
  return {
    objects: () =>
      applyChanges(
        start.objects,
        [...events, ...stream.events()].map(({ payload }) => payload),
      ),
    async resume() {
      await stream.ended;
      events.push(...stream.events());
      stream = await open();
    },
    close: () => stream.close(),
  };
}
