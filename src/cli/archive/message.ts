/** A message together with what an archive knows about it. */
export type ArchivedMessage = {
  /** With CRLF line ends. */
  readonly raw: Uint8Array;
  /** Each is a path of names. Empty where the archive names no folder. */
  readonly folders: string[][];
  readonly keywords: string[];
  readonly receivedAt: Date | null;
};

export type MessageSource = AsyncIterable<ArchivedMessage> | Iterable<ArchivedMessage>;

/** Something that was left out of an import or, if `incomplete`, imported only in part. */
export type ArchiveProblem = {
  readonly kind: "not-mail" | "too-large" | "damaged" | "deleted" | "incomplete";
  readonly path: string;
  readonly message: string;
};

/** What the reader of one file needs besides its bytes. */
export type FileContext = {
  /** The folders that the file's place in the tree names. */
  readonly folders: string[][];
  readonly maxMessageBytes: number;
  readonly report: (kind: ArchiveProblem["kind"], message: string) => void;
};

export const INBOX = "Inbox";

export function reportTooLarge(context: FileContext, subject: string): void {
  const limit = context.maxMessageBytes.toLocaleString("en-US");
  context.report("too-large", `${subject} is over the limit of ${limit} bytes.`);
}

export function reportDeleted(context: FileContext, subject: string): void {
  context.report("deleted", `${subject} is marked as deleted.`);
}

/** The message alone, or nothing if it is over the size limit. */
export function withinLimit(message: ArchivedMessage, context: FileContext, subject: string): ArchivedMessage[] {
  if (message.raw.length <= context.maxMessageBytes) return [message];
  reportTooLarge(context, subject);
  return [];
}
