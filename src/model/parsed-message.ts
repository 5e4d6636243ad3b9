import type { Address } from "./address.ts";

export type ParsedAttachment = {
  readonly filename: string | null;
  readonly contentType: string;
  /** Decoded size in bytes; an estimate while `content` is null. */
  readonly size: number;
  readonly inline: boolean;
  /** Without angle brackets. */
  readonly contentId: string | null;
  /** Null where the part was left on the server. */
  readonly content: Uint8Array | null;
};

/** What a message's bytes say. Nothing in here is sanitized. */
export type ParsedMessage = {
  readonly subject: string;
  readonly from: Address | null;
  readonly to: Address[];
  readonly cc: Address[];
  readonly bcc: Address[];
  readonly replyTo: Address[];
  /** Milliseconds; null where the Date header is missing or absurd. */
  readonly sentAt: number | null;
  /** With angle brackets. */
  readonly internetMessageId: string | null;
  /** The ids in References and then In-Reply-To, with angle brackets, each once. */
  readonly references: string[];
  readonly listId: string | null;
  readonly headers: { name: string; value: string }[];
  /** The plain body, derived from the HTML where there is none. */
  readonly text: string;
  readonly html: string | null;
  readonly attachments: ParsedAttachment[];
};

/** One node of a message's MIME tree, as a server describes it without sending the whole message. */
export type PartOutline = {
  readonly contentType: string;
  readonly charset?: string;
  /** Content-Type parameters that change how text reads: `format` and `delsp`. */
  readonly parameters?: Readonly<Record<string, string>>;
  readonly filename?: string;
  readonly disposition?: string;
  readonly contentId?: string;
  readonly transferEncoding?: string;
  /** Decoded size in bytes, exact or estimated. */
  readonly size: number;
  /** The part's bytes in `transferEncoding`; absent where the part stays on the server. */
  readonly body?: Uint8Array;
  readonly children?: readonly PartOutline[];
};
