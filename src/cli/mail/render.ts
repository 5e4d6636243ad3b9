import type { Schemas } from "../../client/http.ts";
import type { Address } from "../../model/address.ts";
import { byteSize } from "../../model/amounts.ts";
import { addressText } from "../../model/mail-address.ts";
import { fields, time } from "../terminal/format.ts";
import { oneLine } from "../terminal/output.ts";
import type { Message } from "./columns.ts";

type Opened = Message & Pick<Schemas["MessageDetailState"], "attachments"> & { readonly bcc?: Address[] };

function addressList(addresses: readonly Address[] = []): string {
  return addresses.map(addressText).join(", ");
}

/** The text is indented, so that nothing in it can pass for a header or for the next message. */
export function renderMessage(message: Opened, text: string): string {
  const { id, from, to, cc, bcc, subject, sentAt, receivedAt, keywords, attachments } = message;
  const head = fields({
    Id: id,
    From: from && addressText(from),
    To: addressList(to),
    Cc: addressList(cc),
    Bcc: addressList(bcc),
    Date: time(sentAt ?? receivedAt),
    Subject: subject,
    Tags: keywords.filter((keyword) => !keyword.startsWith("$")).join(", "),
  });
  const parts = attachments.map((part) =>
    oneLine(`Attachment ${part.id}: ${part.filename ?? "unnamed"} (${part.contentType}, ${byteSize(part.size)})`),
  );
  const lines = text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line && `  ${line}`);
  return [head, ...parts, "", ...lines].join("\n");
}
