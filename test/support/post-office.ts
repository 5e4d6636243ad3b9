import { expect } from "vitest";
import { startDovecot } from "../lab/dovecot.ts";
import { startRelay } from "../lab/relay.ts";
import { imapAccount } from "./account.ts";

/**
 * A Dovecot whose submission service relays to a server that keeps the mail:
 *
 *     const office = await startPostOffice();
 *     const account = await addAccount(api, office.account());
 *     await account.command("/send", { to: [{ email: "kim@example.org" }], subject: "Hello", text: "Hi" });
 *     const { from, to, raw, parsed } = await office.arrival("Hello");
 */
export async function startPostOffice(dovecotOptions = {}) {
  const relay = await startRelay();
  const dovecot = await startDovecot({ ...dovecotOptions, submissionRelayPort: relay.port });
  return {
    dovecot,
    relay,
    /** The body of `POST /accounts` for an account that can send. The ports may be those of proxies. */
    account: (user = dovecot.addUser(), { imapPort = dovecot.imapPort, smtpPort = dovecot.submissionPort } = {}) =>
      imapAccount(user, imapPort, { smtp: { host: "127.0.0.1", port: smtpPort, security: "none" } }),
    /** Waits for the one message of that subject. */
    async arrival(subject) {
      await expect.poll(() => relay.withSubject(subject).length).toBe(1);
      return relay.withSubject(subject)[0];
    },
    stop: () => Promise.all([dovecot.stop(), relay.stop()]),
  };
}
