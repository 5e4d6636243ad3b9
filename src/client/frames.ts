import { createParser } from "eventsource-parser";
import type { ControlData, ControlName, DomainEvent } from "../model/events.ts";
import type { operations } from "./generated/openapi.ts";
import { type Client, ConnectionError } from "./http.ts";
import { type Patience, unlessSilent } from "./patience.ts";

export type StreamQuery = NonNullable<operations["streamEvents"]["parameters"]["query"]>;

type Frame =
  | { readonly name: undefined; readonly data: DomainEvent }
  | { [Name in ControlName]: { readonly name: Name; readonly data: ControlData<Name> } }[ControlName];

/**
 * Hands `take` the frames as they come, a network chunk at a time, until it returns a result. A stream that ends
 * before that is a `ConnectionError`.
 */
export function readFrames<Result>(
  client: Client,
  query: StreamQuery,
  patience: Patience,
  take: (frames: Frame[]) => Result | undefined,
): Promise<Result> {
  return unlessSilent(patience, async (signal, heard) => {
    const { body } = await client.open("/v1/events", { query, signal });
    const reader = (body ?? new ReadableStream()).pipeThrough(new TextDecoderStream(), { signal }).getReader();
    const frames: Frame[] = [];
    const parser = createParser({
      onEvent: ({ event, data }) => frames.push({ name: event, data: JSON.parse(data) } as Frame),
    });
    try {
      for (;;) {
        const chunk = await reader.read().catch(() => null);
        signal.throwIfAborted();
        if (!chunk || chunk.done) throw new ConnectionError("The event stream broke off.");
        heard();
        parser.feed(chunk.value);
        const result = take(frames.splice(0));
        if (result !== undefined) return result;
      }
    } finally {
      reader.cancel().catch(() => {});
    }
  });
}
