/** Limits that more than one layer enforces. docs/limits.md lists them for users. */
export const MAX_MESSAGE_BYTES = 150 * 1024 * 1024;
/** Larger messages are synced as headers and text; the rest comes on demand. */
export const WHOLE_MESSAGE_BYTES = 256 * 1024;
/** A text part is indexed up to here. */
export const MAX_TEXT_BYTES = 16 * 1024 * 1024;
/** Of the finished message, in which attachments take a third more than their own size. */
export const MAX_OUTGOING_BYTES = 50 * 1024 * 1024;
/** The longest search takes 36 KB of a URL where each character is three bytes, and a token up to 8 KB more. */
export const MAX_REQUEST_HEAD_BYTES = 64 * 1024;
export const MAX_BULK_MESSAGES = 100_000;
export const MAX_APPEND_BATCH = 2000;
export const MAX_KEYWORD_LENGTH = 100;
/** In one command, or on one appended message. */
export const MAX_KEYWORDS = 100;
export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 500;
