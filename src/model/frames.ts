import type { Cause, ControlData, ControlName, Topic } from "./events.ts";

/** An event as the log keeps it: the payload stays JSON text, and the other fields are enough to route it. */
export type LoggedEvent = {
  readonly seq: number;
  readonly topic: Topic;
  readonly accountId: string | null;
  readonly occurredAt: number;
  /** What the event is about; for a settlement, the holder of the token that sent the command. */
  readonly subject: string;
  readonly cause: Cause | null;
  /** The mailboxes on either side of a message assertion, space-separated. */
  readonly mailboxIds: string | null;
  readonly payload: string;
};

/** The JSON of a `DomainEvent`, built without parsing its payload. */
export function eventJson({ seq, topic, accountId, occurredAt, payload }: LoggedEvent): string {
  const time = new Date(occurredAt).toISOString();
  return `{"seq":${seq},"topic":"${topic}","accountId":${JSON.stringify(accountId)},"occurredAt":"${time}","payload":${payload}}`;
}

export function liveFrame(event: LoggedEvent): string {
  return `id: ${event.seq}\n${collapsedFrame(event)}`;
}

/** No id: a client that resumed from the middle of a catch-up would miss changes. */
export function collapsedFrame(event: LoggedEvent): string {
  return `data: ${eventJson(event)}\n\n`;
}

export function controlFrame<Name extends ControlName>(name: Name, data: ControlData<Name>): string {
  return `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;
}

export const EXPIRED_FRAME: string = controlFrame("gap", { reason: "expired", recovery: "snapshot" });
