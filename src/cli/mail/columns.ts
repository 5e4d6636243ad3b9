import type { Schemas } from "../../client/http.ts";
import { addressText } from "../../model/mail-address.ts";
import { dayOrTime } from "../terminal/format.ts";
import type { Column } from "../terminal/table.ts";

export type Message = Schemas["MessageSummaryState"];

export const MESSAGE_COLUMNS: Column<Message>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "received", cell: ({ receivedAt }) => dayOrTime(receivedAt) },
  { title: "", cell: marksOf },
  { title: "from", cell: senderOf, shrinks: true },
  { title: "subject", cell: ({ subject }) => subject, shrinks: true },
];

function marksOf({ keywords, hasAttachment }: Message): string {
  return `${keywords.includes("$seen") ? "" : "N"}${keywords.includes("$flagged") ? "!" : ""}${hasAttachment ? "@" : ""}`;
}

function senderOf({ from }: Message): string {
  if (!from) return "";
  return process.stdout.isTTY ? from.name || from.email : addressText(from);
}
