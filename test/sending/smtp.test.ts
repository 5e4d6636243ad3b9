import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startRelay } from "../lab/relay.ts";
import { silenceLimits } from "../lab/silence.ts";
import { addAccount, imapAccount } from "../support/account.ts";
import { IN_DRAFTS, IN_SENT, KIM, letter, sendingScenes, skipPauses } from "./scene.ts";

const scene = sendingScenes();
const DOT = /^\.$/;
const REPLY = /^\d{3}.*/m;

describe("a server that stalls or answers nonsense", () => {
  test.each([
    ["stalls before the message", "confirmed", (smtp, expire) => smtp.stallAfter(/^DATA/).then(expire)],
    ["stalls after the final dot", "uncertain", (smtp, expire) => smtp.stallAfter(DOT).then(expire)],
    ["answers the login with noise", "confirmed", (smtp) => smtp.garble(/^AUTH/, REPLY, "\xff<html>")],
    ["answers the sender with noise", "confirmed", (smtp) => smtp.garble(/^MAIL/, REPLY, "\xff<html>")],
    [
      "answers the sender with a number that is no reply",
      "confirmed",
      (smtp) => smtp.garble(/^MAIL/, REPLY, "999 What"),
    ],
    ["says OK before it has the message", "confirmed", (smtp) => smtp.garble(/^DATA/, /^354.*/m, "$&\r\n250 OK")],
    ["answers the final dot with noise", "uncertain", (smtp) => smtp.garble(DOT, REPLY, "\xff<html>")],
  ])("%s: the send is %s, and arrives once", async (_, status, disturb) => {
    const { smtp, send, arrival, expectEverywhere } = await scene();
    const expire = silenceLimits();
    skipPauses();
    const disturbed = disturb(smtp, () => expire(smtp.port));
    const { status: outcome } = await send(letter("Once"));
    await disturbed;
    expect([outcome, (await arrival("Once")).to]).toEqual([status, [KIM.email]]);
    await expectEverywhere({ Once: status === "confirmed" ? IN_SENT : IN_DRAFTS });
  });

  test("one that greets and then says nothing does not hold up adding the account for minutes", async () => {
    const { api, dovecot, smtp } = await scene();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    smtp.stallAfter(/^EHLO/).then(() => vi.advanceTimersByTime(60_000));
    const body = imapAccount(dovecot.addUser(), dovecot.imapPort, {
      smtp: { host: "127.0.0.1", port: smtp.port, security: "none" },
    });
    const reply = await api.request("POST", "/accounts", { body, signal: AbortSignal.timeout(30_000) });
    expect(reply.body.details).toEqual({ reason: "timeout" });
  });
});

describe("what the server can take", () => {
  async function sendingTo(options) {
    const [{ api, dovecot }, server] = await Promise.all([scene(), startRelay(options)]);
    const smtp = { host: "127.0.0.1", port: server.port, security: "none" };
    const account = await addAccount(api, imapAccount(dovecot.addUser(), dovecot.imapPort, { smtp }));
    onTestFinished(() => api.delete(account.path).then(server.stop));
    return { server, send: (fields) => account.command("/send", letter("Fit", fields)) };
  }
  const JOERG = { email: "jörg@example.org" };
  const attached = {
    filename: "a.eml",
    contentType: "message/rfc822",
    base64: Buffer.from("A: b\r\n\r\nGrüße\r\n").toString("base64"),
  };

  test.each(["452 4.5.3 Too many recipients", "552 5.5.3 Too many recipients"])(
    "after %s the rest get it in further rounds, however many",
    async (reply) => {
      const { server, send } = await sendingTo({});
      server.onRecipient = (address) => address !== `r${server.arrived.length}@example.org` && reply;
      skipPauses();
      const to = Array.from({ length: 14 }, (_, index) => ({ email: `r${index}@example.org` }));
      expect(await send({ to })).toMatchObject({ status: "confirmed", failures: [] });
      expect(server.arrived.flatMap((arrival) => arrival.to)).toEqual(to.map(({ email }) => email));
    },
  );

  test("one without SMTPUTF8 and 8BITMIME is given nothing that needs them", async () => {
    const { server, send } = await sendingTo({ hideSMTPUTF8: true, hide8BITMIME: true });
    for (const [fields, needed] of [
      [{ to: [KIM, JOERG] }, "SMTPUTF8"],
      [{ attachments: [attached] }, "8BITMIME"],
    ])
      expect(await send(fields)).toMatchObject({
        status: "failed",
        error: { message: expect.stringContaining(needed) },
      });
    expect((await send({ to: [{ email: "kim@bücher.example", name: "Jörg" }], text: "Grüße" })).status).toBe(
      "confirmed",
    );
    expect(server.arrived).toHaveLength(1);
  });

  test("one that has them is told of each, and lines of dots arrive as they were", async () => {
    const declared = {};
    const { server, send } = await sendingTo({
      onMailFrom: ({ args }, _, done) => done(void Object.assign(declared, args)),
    });
    const text = ".\n..\n.x\nend";
    expect((await send({ to: [JOERG], attachments: [attached], text })).status).toBe("confirmed");
    expect(declared).toMatchObject({ SMTPUTF8: true, BODY: "8BITMIME" });
    expect([server.arrived[0].to, server.arrived[0].parsed.text.trim()]).toEqual([[JOERG.email], text]);
  });
});
