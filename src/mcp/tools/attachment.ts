import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import Type from "typebox";
import { ApiError, notFound } from "../../model/errors.ts";
import { withoutInvisible } from "../../model/invisible.ts";
import { described } from "../../model/schema.ts";
import { pageOf, textPageFields, textPaging } from "../text.ts";
import { READS_MAIL, tool } from "../tool.ts";
import { Attachments, attachmentsOf, MessageId, notice, noticeField } from "../views.ts";

/** As base64 this stays below the 5 MB that models take as one image. */
const MAX_BYTES = 3_500_000;

/** A host fails on a picture that is not what it claims to be, so the sender's label does not count. */
const SIGNATURES: Readonly<Record<string, RegExp>> = {
  "image/png": /^\x89PNG\r\n/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF....WEBP/s,
  "application/pdf": /^%PDF-/,
};

export const readAttachment = tool({
  name: "read_attachment",
  title: "Read an attachment",
  description: `A text file comes as text, a page at a time; a picture as an image; any other file, such as a PDF, as an embedded resource. At most ${MAX_BYTES / 1e6} MB.`,
  needs: ["read"],
  annotations: READS_MAIL,
  input: {
    messageId: MessageId,
    attachmentId: described("The `id` of one of the message's `attachments`.", Type.String()),
    ...textPaging,
  },
  output: {
    ...noticeField,
    ...Attachments.items.properties,
    kind: Type.Enum(["text", "image", "file"]),
    ...Type.Partial(Type.Object(textPageFields)).properties,
  },
  async run(session, { messageId, attachmentId, ...paging }) {
    const { client, signal } = session;
    const path = await session.locate(messageId);
    const { attachments } = await client.get("/v1/accounts/{accountId}/messages/{messageId}/reading", { path, signal });
    const [attachment] = attachmentsOf(attachments.filter(({ id }) => id === attachmentId));
    if (!attachment) throw notFound("attachment");
    requireWithinLimit(attachment.size);
    const response = await client.open("/v1/accounts/{accountId}/messages/{messageId}/attachments/{attachmentId}", {
      path: { ...path, attachmentId },
      signal,
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    // Until now the size may have been an estimate.
    requireWithinLimit(bytes.length);
    const facts = { notice, ...attachment, size: bytes.length };
    const start = bytes.toString("latin1", 0, 12);
    const mimeType = Object.keys(SIGNATURES).find((type) => SIGNATURES[type]?.test(start));
    const text = mimeType ? null : textOf(bytes, attachment.contentType);
    if (text !== null) return { ...facts, kind: "text" as const, ...pageOf(withoutInvisible(text), paging) };
    const data = bytes.toString("base64");
    if (mimeType?.startsWith("image/"))
      return { ...facts, kind: "image" as const, media: { type: "image" as const, mimeType, data } };
    const uri = `letterd://messages/${messageId}/attachments/${encodeURIComponent(attachmentId)}`;
    const resource = { uri, mimeType: mimeType ?? "application/octet-stream", blob: data };
    return { ...facts, kind: "file" as const, media: { type: "resource" as const, resource } };
  },
});

function requireWithinLimit(size: number): void {
  if (size > MAX_BYTES)
    throw new ApiError(
      "too_large",
      `The attachment is over ${MAX_BYTES / 1e6} MB. The user can open it in a mail app.`,
    );
}

/** Senders often call a text file `application/octet-stream`. A byte order mark outranks the guessed encoding. */
function textOf(bytes: Buffer, contentType: string): string | null {
  if (isUtf8(bytes) && !bytes.includes(0)) return legacyHookDecode(bytes, "utf-8");
  return /^(text|message)\//.test(contentType) ? legacyHookDecode(bytes, "windows-1252") : null;
}
