/** What the parse workers hand to the store, and what the store keeps of a message. */
import type { Address } from "./address.ts";
import type { Placement } from "./commands.ts";

/** The part of a summary that only a change of content changes. */
export type MessageFacts = {
  readonly subject: string;
  readonly from: Address | null;
  readonly to: Address[];
  readonly cc: Address[];
  readonly sentAt: string | null;
  readonly preview: string;
  readonly size: number;
  readonly hasAttachment: boolean;
  readonly bodyToken: string;
  readonly attachmentToken: string;
};

export type MessageRecord = Placement & {
  /** Unique, and in order of `receivedAt`: the sort key, the cursor and the full-text rowid. */
  readonly key: number;
  readonly id: string;
  readonly accountId: string;
  readonly conversationId: string;
  readonly conversationVersion: number;
  readonly receivedAt: number;
  readonly facts: MessageFacts;
};

/** With its facts as the JSON that the store holds. */
export type UnparsedRecord = Omit<MessageRecord, "facts"> & { readonly facts: string };

/** The whole message, or a skeleton with its large parts left on the server. It begins at `start` of the expanded bytes. */
export type StoredContent = { readonly compressed: Uint8Array; readonly start: number; readonly whole: boolean };

export type SearchText = Readonly<Record<"subject" | "from" | "to" | "cc" | "body" | "filename" | "list", string>>;

export type IndexedMessage = {
  /** Equal for two copies of one message, unless it is small and just one of them came as a skeleton. */
  readonly fingerprint: string;
  /** The fingerprint that its skeleton would have, if that was asked for. */
  readonly skeletonFingerprint?: string;
  readonly facts: MessageFacts;
  /** Hashes of its own Message-ID and of those that it refers to. */
  readonly threadLinks: readonly number[];
  /** The hash of the Message-ID that it was submitted with, if the server has replaced that. */
  readonly submittedLink?: number;
  readonly sortFrom: string;
  readonly sortSubject: string;
  readonly content: StoredContent;
  /** The readable body, compressed, for snippets. Null where it stands in `content`, before the message. */
  readonly text: Uint8Array | null;
  readonly search: SearchText;
};

/** A value as `v8.serialize` wrote it. It moves between threads uncopied, and those that pass it on never build it. */
export type Packed<Value> = ArrayBuffer & { readonly holds?: Value };
