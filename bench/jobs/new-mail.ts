import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { ImapFlow } from "imapflow";
import { mail } from "../../test/lab/mail.ts";
import { otherClient } from "../../test/lab/other-client.ts";
import { withImapAccount } from "../events/scene.ts";
import type { Settings, Table } from "../job.ts";
import { spread } from "../measure.ts";

const ARRIVALS_PER_RUN = 20;
/** Lets both listeners get back to waiting. */
const PAUSE_MS = 150;

export function run({ messages, runs, corpus, scratch }: Settings): Promise<Table> {
  return withImapAccount(scratch, corpus(messages), async ({ server, user, network, heard }) => {
    const auth = { user: user.username, pass: user.password };
    const connection = { host: server.host, port: server.imapPort, secure: false, doSTARTTLS: false };
    const bare = new ImapFlow({ ...connection, auth, logger: false });
    await bare.connect();
    await bare.mailboxOpen("INBOX", { readOnly: true });
    void bare.idle();
    const samples: { idle: number; told: number; sse: number }[] = [];
    while (samples.length < runs * ARRIVALS_PER_RUN) {
      await sleep(PAUSE_MS);
      const subject = `Arrival ${samples.length}`;
      const start = performance.now();
      const [idle, told, sse] = await Promise.all([
        once(bare, "exists").then(() => performance.now()),
        network.serverSays(new RegExp(`\\* ${messages + samples.length + 1} EXISTS`)).then(() => performance.now()),
        heard(
          ({ topic, payload }) =>
            topic === "message.changed" && payload.cause === "arrival" && payload.after?.subject === subject,
        ),
        otherClient(server, user).append("INBOX", mail({ subject })),
      ]);
      samples.push({ idle: idle - start, told: told - start, sse: sse - start });
    }
    bare.close();
    return {
      title: `New mail, into an inbox of ${messages.toLocaleString("en")} messages`,
      columns: ["until", "median", "p95", "slowest"],
      rows: [
        ["a bare IDLE connection hears of it", ...spread(samples.map(({ idle }) => idle))],
        ["an SSE client has its summary", ...spread(samples.map(({ sse }) => sse))],
        ["the difference, message by message", ...spread(samples.map(({ idle, sse }) => sse - idle))],
        ["the same, from when Dovecot tells letterd", ...spread(samples.map(({ told, sse }) => sse - told))],
      ],
      method:
        `${samples.length} messages appended one at a time to Dovecot on loopback, each timed from when the appending ` +
        "client connects. In the difference letterd fetches, parses, indexes and commits the message, through a proxy " +
        "that the bare connection does not have. Dovecot scans the Maildir for each listener in turn, so it tells one " +
        "of them a whole scan later than the other.",
    };
  });
}
