import Type, { type Static, type TObject } from "typebox";
import { ApiError } from "../../model/errors.ts";
import { Cause, ObjectType, type StreamRequest, Topic } from "../../model/events.ts";
import { controlFrame } from "../../model/frames.ts";
import { described, Seq } from "../../model/schema.ts";
import { SEQ } from "../examples.ts";
import { accountId, mailboxId, messageId } from "../parameters.ts";
import { type RouteGroup, route } from "../route.ts";

export const eventParameters = {
  mode: Type.Optional(described("`live` by default.", Type.Enum(["live", "catch-up", "snapshot"]))),
  afterSeq: Type.Optional(
    described("Go on from here; 0 is the start of the log. `Last-Event-ID` takes its place.", Seq),
  ),
  objectType: Type.Optional(described("What a snapshot holds.", ObjectType)),
  accountId,
  mailboxId,
  messageId,
  topic: Type.Optional(described("Only these topics, separated by commas.", Type.Array(Topic))),
  cause: Type.Optional(
    described("Only message assertions with one of these causes, separated by commas.", Type.Array(Cause)),
  ),
};

function streamRequest(query: Static<TObject<typeof eventParameters>>, lastEventId: unknown): StreamRequest {
  const { mode = "live", afterSeq, objectType, ...filter } = query;
  const invalid = (message: string): ApiError => new ApiError("invalid_request", message);
  if (mode === "snapshot") {
    const unused = (["afterSeq", "topic", "cause"] as const).find((name) => query[name] !== undefined);
    if (unused) throw invalid(`A snapshot takes no "${unused}".`);
    if (filter.accountId === undefined || objectType === undefined)
      throw invalid('A snapshot needs "accountId" and "objectType".');
    return {
      mode,
      scope: {
        accountId: filter.accountId,
        objectType,
        mailboxId: filter.mailboxId ?? null,
        messageId: filter.messageId ?? null,
      },
    };
  }
  if (objectType !== undefined) throw invalid('"objectType" is for mode=snapshot.');
  if (mode === "catch-up") {
    if (afterSeq === undefined) throw invalid('A catch-up needs "afterSeq".');
    return { mode, filter, afterSeq };
  }
  if (!lastEventId) return { mode, filter, afterSeq };
  // A reconnecting EventSource repeats its first URL, so the header is the later of the two.
  if (!/^\d{1,16}$/.test(String(lastEventId))) throw invalid('"Last-Event-ID" must be the id of a frame.');
  return { mode, filter, afterSeq: Number(lastEventId) };
}

export const eventRoutes: RouteGroup = {
  name: "Events",
  description: "The event log, from which a client keeps an exact replica.",
  routes: [
    route({
      operationId: "streamEvents",
      method: "GET",
      path: "/events",
      summary: "Follow events",
      description:
        "Server-sent events: live with a backlog, a collapsed catch-up, or a snapshot. `asyncapi.json` has the frames.",
      access: { action: "read", mode: "filter", accountId: "query", mailboxId: "query", messageId: "query" },
      query: eventParameters,
      mediaType: "text/event-stream",
      example: controlFrame("checkpoint", { seq: SEQ }),
      handle: async ({ runtime, grant, query, headers }) => ({
        // nginx would otherwise hold frames back until its buffer is full.
        headers: { "x-accel-buffering": "no" },
        body: await runtime.openEvents(grant, streamRequest(query, headers["last-event-id"])),
      }),
    }),
  ],
};
