import { connect } from "node:net";
import { createInterface } from "node:readline";
import type { Cyrus, CyrusUser } from "./cyrus.ts";
import type { DatedMail } from "./mail.ts";

const MESSAGES_PER_COMMAND = 500;

/** Stores many messages quickly, with MULTIAPPEND (RFC 3502). Cyrus refuses a NUL or a lone CR, so each becomes a space. */
export async function fillInbox(server: Cyrus, user: CyrusUser, messages: Iterable<DatedMail>): Promise<void> {
  const socket = connect(server.imapPort, "127.0.0.1");
  const lines = createInterface(socket)[Symbol.asyncIterator]();
  async function command(text: string): Promise<void> {
    socket.write(`a ${text}\r\n`, "latin1");
    for (let line = ""; !line.startsWith("a OK"); line = (await lines.next()).value ?? "a closed")
      if (line.startsWith("a ")) throw new Error(`Cyrus answered: ${line}`);
  }
  const batch: string[] = [];
  const flush = (): Promise<void> => command(`APPEND INBOX ${batch.splice(0).join(" ")}`);
  try {
    await command(`LOGIN ${user.username} ${user.password}`);
    for (const { raw, date } of messages) {
      if (batch.length === MESSAGES_PER_COMMAND) await flush();
      const [, day, month, year, time] = date.toUTCString().split(" ");
      const text = raw.toString("latin1").replace(/\0|\r(?!\n)/g, " ");
      batch.push(`(\\Seen) "${day}-${month}-${year} ${time} +0000" {${text.length}+}\r\n${text}`);
    }
    await flush();
  } finally {
    socket.destroy();
  }
}
