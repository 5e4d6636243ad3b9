import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { labNetwork } from "../lab/network.ts";
import { startTestDaemon } from "../support/daemon.ts";

const network = labNetwork();
const pages = new Map();
const web = createServer((request, response) => {
  const page = pages.get(request.url.slice(1).split("?")[0]) ?? (() => response.writeHead(404).end());
  if (typeof page === "string") response.end(page);
  else page(response);
});
let daemon;

beforeAll(async () => {
  await once(web.listen(0, "127.0.0.1"), "listening");
  daemon = await startTestDaemon({ network });
});
beforeEach(() => {
  for (const table of [pages, network.hosts, network.mx, network.srv]) table.clear();
  network.asked.length = 0;
});
afterAll(async () => {
  await daemon.stop();
  web.closeAllConnections();
  web.close();
});

const AUTOCONFIG = "autoconfig.example.org/mail/config-v1.1.xml";
const WELL_KNOWN = "example.org/.well-known/autoconfig/mail/config-v1.1.xml";
const ISPDB = "autoconfig.thunderbird.net/v1.1";

function publish(address, page) {
  const [host] = address.split("/");
  network.hosts.set(host, `http://127.0.0.1:${web.address().port}/${host}`);
  pages.set(address, page);
}

function entry(type, host, port, socketType, username = "%EMAILADDRESS%") {
  const tag = type === "smtp" ? "outgoingServer" : "incomingServer";
  return `<${tag} type="${type}"><hostname>\r\n ${host} </hostname><port>${port}</port><socketType>${socketType}</socketType>
    <username>${username}</username><authentication>password-cleartext</authentication></${tag}>`;
}

const config = (...entries) =>
  `\uFEFF<?xml version="1.0"?><clientConfig version="1.1"><emailProvider id="x"><displayName>Post &amp; Co</displayName>${entries.join("")}</emailProvider></clientConfig>`;
const imapAt = (host) => config(entry("imap", host, 993, "SSL"));
const redirect = (location) => (response) => response.writeHead(302, { location }).end();
const ask = (email = "ada@example.org") => daemon.api.request("POST", "/discover", { body: { email } });
const found = async (email) => (await ask(email)).body;

test.each([
  ["Ada@GMail.com", "imap.gmail.com", "smtp.gmail.com", ["app-password", "oauth"]],
  ["ada@hotmail.co.uk", "outlook.office365.com", "smtp-mail.outlook.com", ["oauth"]],
  ["ada@firm.onmicrosoft.com", "outlook.office365.com", "smtp.office365.com", ["oauth"]],
  ["ada@me.com", "imap.mail.me.com", "smtp.mail.me.com", ["app-password"]],
  ["ada@yahoo.de", "imap.mail.yahoo.com", "smtp.mail.yahoo.com", ["app-password"]],
  ["ada@aol.com", "imap.aol.com", "smtp.aol.com", ["app-password"]],
  ["ada@fastmail.com", "imap.fastmail.com", "smtp.fastmail.com", ["app-password"]],
  ["ada@proton.me", "127.0.0.1", "127.0.0.1", ["app-password"]],
  ["ada@126.com", "imap.126.com", "smtp.126.com", ["app-password"]],
])("%s needs no look-up", async (email, imap, smtp, signIn) => {
  const note = expect.any(String);
  expect(await found(email)).toMatchObject({
    source: "built-in",
    imap: { host: imap },
    smtp: { host: smtp },
    signIn,
    note,
  });
  expect(network.asked).toEqual([]);
});

test("iCloud takes the local part for IMAP and the address for SMTP", async () => {
  expect(await found("ada@icloud.com")).toMatchObject({ username: "ada", smtpUsername: "ada@icloud.com" });
});

test("sources are asked in order, and only the domain's own hosts learn the address", async () => {
  network.mx.set("example.org", [
    { exchange: "backup.example.net", priority: 20 },
    { exchange: "MX1.mail.hoster.co.uk", priority: 10 },
  ]);
  expect(await ask("a+b@example.org")).toMatchObject({ status: 404, body: { code: "not_found" } });
  expect(network.asked).toEqual([
    `https://${AUTOCONFIG}?emailaddress=a%2Bb%40example.org`,
    `https://${WELL_KNOWN}?emailaddress=a%2Bb%40example.org`,
    `https://${ISPDB}/example.org`,
    "MX example.org",
    "https://autoconfig.hoster.co.uk/mail/config-v1.1.xml",
    "https://hoster.co.uk/.well-known/autoconfig/mail/config-v1.1.xml",
    `https://${ISPDB}/hoster.co.uk`,
    ...["imaps", "imap", "submissions", "submission"].map((service) => `SRV _${service}._tcp.example.org`),
  ]);
  for (const [source, address] of [
    ["mx", `${ISPDB}/hoster.co.uk`],
    ["ispdb", `${ISPDB}/example.org`],
    ["well-known", WELL_KNOWN],
    ["autoconfig", AUTOCONFIG],
  ]) {
    publish(address, imapAt(`${source}.example.net`));
    expect(await found()).toMatchObject({ source, imap: { host: `${source}.example.net` } });
    expect(network.asked.at(-1)).toContain(address);
  }
});

test("the best encrypted servers of a file are proposed, with its placeholders filled in", async () => {
  const entries = [
    entry("pop3", "pop.example.org", 995, "SSL"),
    entry("imap", "plain.example.org", 143, "plain"),
    entry("imap", "start.example.org", 143, "STARTTLS"),
    entry("imap", "IMAP.%EMAILDOMAIN%", 993, "SSL", "%EMAILLOCALPART%"),
    entry("smtp", "smtp.example.org", 25, "plain"),
    entry("smtp", "smtp.example.org", 587, "STARTTLS"),
  ];
  publish(AUTOCONFIG, config(...entries));
  expect(await found("a$&b@example.org")).toEqual({
    source: "autoconfig",
    name: "Post & Co",
    imap: { host: "imap.example.org", port: 993, security: "tls" },
    smtp: { host: "smtp.example.org", port: 587, security: "starttls" },
    username: "a$&b",
    smtpUsername: "a$&b@example.org",
    signIn: ["password"],
    oauthServer: null,
    note: null,
  });
});

test.each([
  ["no encryption", config(entry("imap", "imap.example.org", 143, "plain"))],
  ["a bad port", config(entry("imap", "imap.example.org", 99999, "SSL"))],
  ["a bad host", imapAt("imap.example.org/x")],
  ["a web page", "<html><body>Welcome</body></html>"],
  ["endless nesting", `<emailProvider><displayName>${"<a>".repeat(60_000)}`],
  ["too much", imapAt("imap.example.org") + " ".repeat(300_000)],
  ["a redirect to HTTP", redirect(`http://${WELL_KNOWN}`)],
  ["a redirect to itself", redirect("/mail/config-v1.1.xml")],
  ["a body that never ends", (response) => response.write("<clientConfig>")],
])("a source with %s is passed over", async (_, page) => {
  publish(AUTOCONFIG, page);
  publish(WELL_KNOWN, imapAt("next.example.org"));
  expect(await found()).toMatchObject({ source: "well-known", smtp: null });
  expect(network.asked.filter((url) => !url.startsWith("https://"))).toEqual([]);
});

test("an HTTPS redirect is followed, and a known provider behind it brings its advice", async () => {
  publish(AUTOCONFIG, redirect("https://hoster.example.net/config"));
  publish("hoster.example.net/config", imapAt("outlook.office365.com"));
  expect(await found()).toMatchObject({ source: "autoconfig", signIn: ["oauth"], oauthServer: "microsoft" });
});

test.each([
  ["aspmx.l.google.com", "Gmail"],
  ["example-org.mail.protection.outlook.com", "Microsoft 365"],
  ["aspmx.notgoogle.com", undefined],
])("the mail exchanger %s means %s", async (exchange, name) => {
  network.mx.set("example.org", [{ exchange, priority: 1 }]);
  expect((await found()).name).toBe(name);
});

test("SRV records come last, and a dot means no such service", async () => {
  const record = (name, port, priority = 0) => ({ name, port, priority, weight: 1 });
  network.srv.set("_imaps._tcp.xn--bcher-kva.example.org", [record("", 0)]);
  network.srv.set("_imap._tcp.xn--bcher-kva.example.org", [
    record("b.example.org", 143, 9),
    record("a.example.org", 143),
  ]);
  network.srv.set("_submissions._tcp.xn--bcher-kva.example.org", [record("out.example.org", 465)]);
  expect(await found("ada@Bücher.example.org")).toMatchObject({
    source: "srv",
    imap: { host: "a.example.org", port: 143, security: "starttls" },
    smtp: { host: "out.example.org", port: 465, security: "tls" },
  });
});

test("what is no public domain name is never looked up", async () => {
  for (const domain of ["localhost", "127.0.0.1", "[::1]", "example.org:8443", "example.org/x", "example.org#"])
    expect([domain, (await ask(`ada@${domain}`)).status]).toEqual([domain, 400]);
  expect((await ask("ada@printer.local")).status).toBe(404);
  expect(network.asked).toEqual([]);
});
