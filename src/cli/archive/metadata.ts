import Type, { type Static } from "typebox";
import { Compile } from "typebox/compile";
import { sortedKeywords } from "./keywords.ts";
import type { ArchivedMessage } from "./message.ts";

const Name = Type.String({ minLength: 1 });
const Time = Type.Refine(
  Type.String(),
  (text: string) => /^\d{4}-\d\d-\d\d[T ].*(?:Z|[+-]\d\d:?\d\d)$/.test(text) && !Number.isNaN(Date.parse(text)),
  () => "must be a time with a zone, such as 2020-01-06T10:00:00Z",
);

/** The JSON that letterd writes: a line of NDJSON, the header in an mbox, or a note in a Maildir. */
const Metadata = Type.Object({
  folders: Type.Optional(Type.Array(Type.Array(Name, { minItems: 1 }))),
  keywords: Type.Optional(Type.Array(Name)),
  receivedAt: Type.Optional(Type.Union([Time, Type.Null()])),
  /** NDJSON: the message in base64. */
  raw: Type.Optional(Type.String()),
  /** mbox: the last line end is not the message's own. */
  newlineAdded: Type.Optional(Type.Boolean()),
  /** Maildir: the file that the note is about. */
  file: Type.Optional(Type.String()),
});
export type Metadata = Static<typeof Metadata>;

const validator = Compile(Metadata);

/** The metadata, or what is wrong with it. */
export function parseMetadata(json: string): Metadata | string {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    return "it is not valid JSON";
  }
  if (validator.Check(value)) return value;
  const [error] = validator.Errors(value);
  return `${error?.instancePath.slice(1) || "it"} ${error?.message}`;
}

export function metadataOf({ folders, keywords, receivedAt }: ArchivedMessage): Metadata {
  return { folders, keywords, receivedAt: receivedAt?.toISOString() ?? null };
}

export function messageOf(raw: Uint8Array, { folders = [], keywords = [], receivedAt }: Metadata): ArchivedMessage {
  return { raw, folders, keywords: sortedKeywords(keywords), receivedAt: receivedAt ? new Date(receivedAt) : null };
}
