import { once } from "node:events";
import { connect } from "node:net";
import { afterAll, afterEach, beforeEach, expect, test } from "vitest";
import { startDovecot } from "./dovecot.ts";
import { mail } from "./mail.ts";
import { otherClient } from "./other-client.ts";
import { startProxy } from "./proxy.ts";

const dovecot = await startDovecot();
afterAll(dovecot.stop);

let proxy: Awaited<ReturnType<typeof startProxy>>;
let user: ReturnType<typeof dovecot.addUser>;
const proxied = () => otherClient({ imapPort: proxy.port }, user);
const folders = async () => Object.keys(await otherClient(dovecot, user).contents());

beforeEach(async () => {
  proxy = await startProxy(dovecot.imapPort);
  user = dovecot.addUser();
});
afterEach(() => proxy.stop());

async function rawClient() {
  const socket = connect(proxy.port, "127.0.0.1").setEncoding("utf8");
  const client = { socket, heard: "" };
  socket.on("data", (text) => {
    client.heard += text;
  });
  socket.write(`a LOGIN ${user.username} ${user.password}\r\n`);
  await expect.poll(() => client.heard).toContain("a OK");
  return client;
}

test("passes mail through unchanged, also with a delay, and records the commands", async () => {
  const raw = mail({ attachments: [{ filename: "big.bin", content: Buffer.alloc(300_000, "abc") }] });
  proxy.delay(10);
  await proxied().append("INBOX", raw);
  expect((await proxied().contents({ raw: true })).INBOX[0].raw.equals(raw)).toBe(true);
  expect(proxy.sent()).toContainEqual(expect.stringMatching(/^\S+ APPEND INBOX/));
  await expect.poll(proxy.connections).toBe(0);
  proxy.clearSent();
  expect(proxy.sent()).toEqual([]);
});

test("a cut before a command loses it, and a cut after it loses only the answer", async () => {
  const fired = [proxy.cutBefore(/CREATE Lost/), proxy.cutAfter(/CREATE Made/)];
  await expect(proxied().createFolder("Lost")).rejects.toThrow();
  await expect(proxied().createFolder("Made")).rejects.toThrow();
  await Promise.all(fired);
  expect(await folders()).toContain("Made");
  expect(await folders()).not.toContain("Lost");
  await proxied().createFolder("Lost");
  expect(await folders()).toContain("Lost");
});

test("an answered command never reaches the server, nor does its literal", async () => {
  const client = await rawClient();
  proxy.answer(/APPEND/, "NO [OVERQUOTA] Full");
  client.socket.write("b APPEND INBOX {15+}\r\nx CREATE Leak\r\n\r\nc NOOP\r\n");
  await expect.poll(() => client.heard).toMatch(/Logged in\r\nb NO \[OVERQUOTA\] Full\r\nc OK/);
  expect(await folders()).not.toContain("Leak");
});

test("refusing cuts and turns away connections until it is lifted", async () => {
  const closed = once((await rawClient()).socket, "close");
  proxy.refuse(true);
  await closed;
  await expect(proxied().contents()).rejects.toThrow();
  proxy.refuse(false);
  expect(await proxied().contents()).toHaveProperty("INBOX");
});

test("a stalled connection stays open and silent while new ones work", async () => {
  const client = await rawClient();
  proxy.stall();
  client.socket.write("b CREATE Unheard\r\n");
  expect(await proxied().contents()).not.toHaveProperty("Unheard");
  expect(client.heard).not.toContain("b OK");
  expect(client.socket.readyState).toBe("open");
});
