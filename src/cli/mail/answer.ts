import type { Command } from "commander";
import { connect } from "../daemon/connect.ts";
import { attachmentsOf, type ComposeFlags, type Draft, senderOf, textOf } from "./compose.ts";
import { deliver } from "./deliver.ts";
import { findMessage, pathOf } from "./find.ts";

type Mode = "reply" | "reply-all" | "forward";

/** Writes above what the daemon proposes. Recipients given as flags are added to the proposed ones. */
export async function answer(
  id: string,
  mode: Mode,
  flags: ComposeFlags & { quote?: boolean },
  command: Command,
): Promise<void> {
  const connection = await connect(command);
  const path = pathOf(await findMessage(connection, id));
  const start = await connection.client.get("/v1/accounts/{accountId}/messages/{messageId}/reply-context", {
    path,
    query: { mode },
  });
  const { identityId } = flags.from ? await senderOf(connection, [path.accountId], flags.from) : start;
  const files = await attachmentsOf(flags);
  const text = (await textOf(flags)).trimEnd();
  // A reply is plain text, and so needs none of the original's images. A forward keeps its looks.
  const isForward = mode === "forward";
  const message: Draft = {
    ...start,
    identityId,
    to: [...start.to, ...(flags.to ?? [])],
    cc: [...start.cc, ...(flags.cc ?? [])],
    bcc: flags.bcc,
    subject: flags.subject ?? start.subject,
    text: flags.quote === false ? `${text}\n` : text + start.text,
    html: isForward && start.html !== null ? textAsHtml(text) + start.html : null,
    attachments: [...(isForward ? start.attachments : []), ...files],
  };
  await deliver(connection, path.accountId, message, flags);
}

function textAsHtml(text: string): string {
  return `<div style="white-space:pre-wrap">${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</div>`;
}
