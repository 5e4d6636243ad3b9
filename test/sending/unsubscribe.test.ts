// The lab's network only pretends to resolve names, and posts to a stand-in on loopback whatever the address.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { createServer as createSocketServer } from "node:net";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { HTTPS_TRANSPORT } from "../../dist/outbox/unsubscribe.js";
import { startDovecot } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { labNetwork } from "../lab/network.ts";
import { addAccount, localAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";

const PUBLIC = "198.20.0.1";
const ONE_CLICK = "List-Unsubscribe=One-Click";
const network = labNetwork();
let daemon, account, posts, status;
const list = createServer(async (request, response) => {
  posts.push(`${request.method} ${request.url} ${await text(request)}`);
  response.writeHead(status, { location: "/elsewhere" }).end();
});

beforeAll(async () => {
  await once(list.listen(0, "127.0.0.1"), "listening");
  network.hosts.set("list.test", `http://127.0.0.1:${list.address().port}`);
  daemon = await startTestDaemon({ network });
});
beforeEach(async () => {
  account ??= await addAccount(daemon.api, localAccount());
  [posts, status, network.asked.length] = [[], 200, 0];
  network.addresses.set("list.test", [PUBLIC]);
});
afterAll(() => Promise.all([daemon.stop(), once(list.close(), "close")]));

async function unsubscribe(uris, { post = ONE_CLICK, api = daemon.api } = {}) {
  const id = await account.append(
    "inbox",
    mail({ headers: { "List-Unsubscribe": uris, ...(post && { "List-Unsubscribe-Post": post }) } }),
  );
  return (await api.request("POST", `${account.path}/messages/${id}/unsubscribe`)).status;
}

test("it posts once to the HTTPS address, at the IP address that was checked", async () => {
  expect(await unsubscribe("<mailto:leave@list.test>,\r\n <https://list.test/leave\r\n ?id=7>")).toBe(204);
  expect(posts).toEqual([`POST /leave?id=7 ${ONE_CLICK}`]);
  expect(network.asked).toEqual(["A list.test", `POST https://list.test/leave?id=7 at ${PUBLIC}`]);
});

test.each([302, 500])("an answer of %i is a failure", async (answer) => {
  status = answer;
  expect([await unsubscribe("<https://list.test/>"), posts.length]).toEqual([502, 1]);
});

test("it needs both headers, and HTTPS without credentials", async () => {
  expect(await unsubscribe("<https://list.test/>", { post: null })).toBe(409);
  for (const uri of ["http://list.test/", "mailto:leave@list.test", "https://a:b@list.test/"])
    expect(await unsubscribe(`<${uri}>`)).toBe(409);
  expect(network.asked).toEqual([]);
});

test("it refuses an address that is not public, however it is spelled", async () => {
  for (const host of ["127.0.0.1", "2130706433", "0x7f.1", "[::1]", "[::ffff:127.0.0.1]"])
    expect(await unsubscribe(`<https://${host}/>`)).toBe(409);
  for (const address of [
    "127.0.0.2",
    "10.1.2.3",
    "192.168.7.7",
    "169.254.7.7",
    "100.64.7.7",
    "fd12::7",
    "fe80::7",
    "64:ff9b::a01:203",
  ]) {
    network.addresses.set("list.test", [PUBLIC, address]);
    expect(await unsubscribe("<https://list.test/>"), address).toBe(409);
  }
  expect(network.asked.filter((asked) => asked.startsWith("POST"))).toEqual([]);
});

test("a token that is limited to some recipients may not", async () => {
  const api = await daemon.mint({ recipients: ["@list.test"] });
  expect([await unsubscribe("<https://list.test/>", { api }), posts]).toEqual([403, []]);
});

test("revoking the token stops it before anything is posted", async () => {
  const api = await daemon.mint({});
  vi.spyOn(network, "resolveHost").mockImplementationOnce(() =>
    daemon.api.delete(`/tokens/${api.id}`).then(() => [PUBLIC]),
  );
  expect([await unsubscribe("<https://list.test/>", { api }), posts]).toEqual([403, []]);
});

test("the real transport gives up a connection that is still being made when it is told to", async () => {
  const silent = createSocketServer();
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void silent.close());
  const control = new AbortController();
  silent.on("connection", () => control.abort("revoked"));
  const url = new URL(`https://localhost:${silent.address().port}/`);
  await expect(HTTPS_TRANSPORT.postForm(url, "127.0.0.1", "a=b", control.signal)).rejects.toMatchObject({
    cause: "revoked",
  });
});

test("the real transport connects to the given address, and holds the certificate to the URL's host", async () => {
  const { certificate, certificateFile, stop } = await startDovecot({ tls: true });
  onTestFinished(stop);
  const key = readFileSync(certificateFile.replace(/cert\.pem$/, "key.pem"));
  const server = createSecureServer({ cert: certificate, key }, (request, response) =>
    list.emit("request", request, response),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const script = `
    import { HTTPS_TRANSPORT } from "${new URL("../../dist/outbox/unsubscribe.js", import.meta.url)}";
    for (const host of ["localhost", "list.test"]) {
      const url = new URL("https://" + host + ":${server.address().port}/leave");
      console.log(String(await HTTPS_TRANSPORT.postForm(url, "127.0.0.1", "a=b").catch(({ code }) => code)));
    }`;
  const env = { NODE_EXTRA_CA_CERTS: certificateFile };
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], { env });
  expect([stdout, posts]).toEqual(["200\nERR_TLS_CERT_ALTNAME_INVALID\n", ["POST /leave a=b"]]);
});
