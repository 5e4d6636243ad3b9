import { headerBlock } from "./header-block.ts";
import { parseMessageId } from "./message-ids.ts";

const ORIGINAL_ID = /^x-microsoft-original-message-id:\s*(<[^\s<>]+>)/im;

/** Outlook.com replaces the Message-ID of what is submitted to it, in its Sent copy too, and notes the first one. */
export function submittedMessageId(message: Uint8Array): string | null {
  const id = ORIGINAL_ID.exec(
    Buffer.from(message.buffer, message.byteOffset, headerBlock(message).length).toString("latin1"),
  )?.[1];
  return id === undefined ? null : parseMessageId(id);
}
