// Writes the fixture of the current database format. That of a released format must never be written again.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { startDaemonProcess } from "../lab/daemon-process.ts";
import { startDovecot } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { otherClient } from "../lab/other-client.ts";
import { imapAccount } from "../support/account.ts";
import { fixtureFiles, SECRET_KEY } from "./fixture.ts";

const dovecot = await startDovecot();
const user = dovecot.addUser("reader");
const other = otherClient(dovecot, user);
const attachments = [{ filename: "menu.txt", content: "Soup" }];
await other.append("INBOX", mail({ subject: "Café", messageId: "first@lab.test", text: "Quince", attachments }));
await other.append("Archive", mail({ subject: "Re: Café", inReplyTo: "first@lab.test", text: "会議の予定" }), [
  "\\Seen",
]);

const dataDir = mkdtempSync(join(tmpdir(), "letterd-fixture-"));
const { api, stop } = await startDaemonProcess(dataDir, { env: { LETTERD_SECRET_KEY: SECRET_KEY } });
const account = `/accounts/${(await api("POST", "/accounts", imapAccount(user, dovecot.imapPort))).id}`;
while ((await api("GET", account)).status.state !== "idle") await api("POST", `${account}/sync`);
// A disabled account keeps its commands pending, and no test that opens the fixture connects anywhere.
await api("PATCH", account, { enabled: false });
const [message] = (await api("GET", "/search?q=quince")).items;
await api("POST", `${account}/messages/${message.id}/keywords`, { add: ["to do"] });
await api("POST", `${account}/drafts`, { to: [{ email: "kim@example.org" }], subject: "A draft", text: "Not yet" });
await api("POST", "/smart-mailboxes", { name: "To do", query: 'tag:"to do"' });
await api("POST", "/rules", { name: "Lunch", query: "subject:café", actions: { addKeywords: ["lunch"] } });
await api("POST", "/tokens", { name: "Reader", actions: ["read"] });
await api("PATCH", "/settings", { pollSeconds: 60 });

const paths = [
  ...["/accounts", "/conversations", "/smart-mailboxes", "/rules", "/tokens", "/settings"],
  ...["cafe", "会議", "filename:menu"].map((q) => `/search?${new URLSearchParams({ q })}`),
  ...["settings", "mailboxes", "messages", `messages/${message.id}`, "mutations"].map((path) => `${account}/${path}`),
];
const answers = {};
for (const path of paths) {
  const { seq: _, ...answer } = await api("GET", path);
  answers[path] = answer;
}
await Promise.all([stop(), dovecot.stop()]);

const db = new Sqlite(join(dataDir, "letterd.db"));
const files = fixtureFiles(db.pragma("user_version", { simple: true }));
db.close();
writeFileSync(files.database, gzipSync(readFileSync(join(dataDir, "letterd.db"))));
const lines = Object.entries(answers).map((entry) => `${JSON.stringify(entry)}\n`);
writeFileSync(files.answers, lines.join(""));
rmSync(dataDir, { recursive: true });
