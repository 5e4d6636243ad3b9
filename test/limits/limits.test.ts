import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";
import { numbered } from "../support/local-scene.ts";

const scene = imapScenes();

const nested = (depth) =>
  Array.from(
    { length: depth },
    (_, level) => `Content-Type: multipart/mixed; boundary=b${level}\r\n\r\n--b${level}\r\n`,
  )
    .join("")
    .concat("\r\ndeep\r\n");
const manyParts = (count) =>
  `Content-Type: multipart/mixed; boundary=b\r\n\r\n${"--b\r\n\r\npart\r\n".repeat(count)}--b--\r\n`;

test("mail that is past a limit is listed, opens, and is downloaded whole", async () => {
  const raws = Object.entries({
    depth: nested(1000),
    parts: manyParts(12_000),
    header: `${"X-Filler: all work and no play\r\n".repeat(100_000)}\r\nbody\r\n`,
    references: `References:${numbered(5000)
      .map((_, index) => ` <${index}@lab.test>\r\n`)
      .join("")}\r\nbody\r\n`,
    html: `Content-Type: text/html\r\n\r\n${"<div>\r\n".repeat(30_000)}deep\r\n`,
  }).map(([subject, rest]) => [subject, Buffer.from(`Subject: ${subject}\r\n${rest}`)]);
  const { api, pathOf, account } = await scene({ INBOX: raws.map(([, raw]) => raw) });
  expect((await account.messages()).map(({ subject }) => subject).sort()).toEqual(raws.map(([name]) => name).sort());
  for (const [subject, raw] of raws) {
    const path = await pathOf(subject);
    expect(await api.get(path)).toMatchObject({ subject, size: raw.length });
    expect((await api.get(`${path}/reading`)).message.subject).toBe(subject);
    expect(raw.equals(await api.get(`${path}/raw`)), subject).toBe(true);
  }
});

test("a request that is past a limit is refused with the limit, and changes nothing", async () => {
  const { api, account, idOf, pathOf } = await scene({ INBOX: ["mail"] });
  await account.sync();
  const seq = await api.seq();
  const line = JSON.stringify({ base64: mail().toString("base64") });
  const batch = { body: Array(2001).fill(line).join("\n"), headers: { "content-type": "application/x-ndjson" } };
  const calls = numbered(51).map((id) => ({ id, op: "listAccounts", args: {} }));
  const keywords = `${await pathOf("mail")}/keywords`;
  const cases = [
    ["POST", `${account.path}/mailboxes/${await idOf("inbox")}/messages`, batch, 2000],
    ["POST", `${account.path}/bulk/keywords`, { body: { messageIds: numbered(100_001), add: ["x"] } }, 100_000],
    ["POST", keywords, { body: { add: numbered(101) } }, 100],
    ["POST", keywords, { body: { add: ["x".repeat(101)] } }, 100],
    ["POST", "/read", { body: { calls } }, 50],
    [
      "POST",
      "/tokens",
      { body: { name: "long", recipients: numbered(200).map((_, n) => `${n}@${"x".repeat(50)}.test`) } },
      8192,
    ],
    ["GET", "/search", { query: { q: "x".repeat(4097) } }, 4096],
    ["GET", "/search", { query: { q: "語".repeat(4097) } }, 4096],
    ["GET", "/search", { query: { q: "x".repeat(66_000) } }, "64 KB"],
    ["POST", "/read", { body: { calls: ["x".repeat(5e6)] } }, "4 MB"],
    ["POST", `${account.path}/drafts`, { body: { to: numbered(20_000) } }, 1000],
    ["GET", "/search", { query: { q: "a ".repeat(101) } }, 100],
    ["GET", "/search", { query: { q: `${"(".repeat(11)}a${")".repeat(11)}` } }, 10],
    ["GET", "/search", { query: { limit: 501 } }, 500],
  ];
  for (const [method, path, options, limit] of cases) {
    const { status, body } = await api.request(method, path, options);
    expect([400, 413], `${path} ${limit}`).toContain(status);
    expect(body.message.replaceAll(",", "")).toContain(String(limit));
  }
  expect(await api.seq()).toBe(seq);
});

test("a caller that is still sending hears why its body is refused", async () => {
  const { api, daemon } = await scene({});
  const socket = connect(new URL(daemon.url).port, "127.0.0.1");
  const head = `Host: localhost\r\nAuthorization: Bearer ${api.token}\r\nContent-Type: application/json`;
  socket.write(`POST /v1/read HTTP/1.1\r\n${head}\r\nContent-Length: 20000000\r\n\r\n`);
  await once(socket, "readable");
  socket.write(Buffer.alloc(20e6));
  socket.write(`GET /v1/health HTTP/1.1\r\n${head}\r\nConnection: close\r\n\r\n`);
  expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*at most 4 MB.*HTTP\/1.1 200 /s);
});
