import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createTransport } from "nodemailer";
import { type DaemonProcess, startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { startDovecot } from "../../test/lab/dovecot.ts";
import { otherClient } from "../../test/lab/other-client.ts";
import { type Relay, startRelay } from "../../test/lab/relay.ts";
import type { Settings, Table } from "../job.ts";
import { median, megabytes, peakBytesOf } from "../measure.ts";

const TO = "reader@example.org";
const KINDS = [
  { name: "text", attachmentBytes: 0, perRun: 20 },
  { name: "with a 1 MB file", attachmentBytes: 1e6, perRun: 5 },
  { name: "with a 25 MB file", attachmentBytes: 25e6, perRun: 1 },
];

type Mutation = { readonly clientMutationId: string; readonly status: string };
/** Milliseconds from the start of the request. */
type Times = { readonly answered: number; readonly arrived: number; readonly settled: number };

export async function run({ runs, scratch }: Settings): Promise<Table> {
  const relay = await startRelay();
  const server = await startDovecot({ submissionRelayPort: relay.port });
  const daemon = await startDaemonProcess(scratch);
  try {
    const user = server.addUser();
    const { username, password } = user;
    const from = `${username}@lab.test`;
    const at = (port: number): object => ({ host: server.host, port, security: "none" });
    const provider = {
      kind: "imap",
      imap: at(server.imapPort),
      smtp: at(server.submissionPort),
      auth: { username, password },
    };
    const { id } = await daemon.api<{ id: string }>("POST", "/accounts", { email: from, provider });
    const direct = createTransport({ ...at(server.submissionPort), auth: { user: username, pass: password } });
    await sendThrough(daemon, id, relay, Buffer.alloc(0));

    const rows: string[][] = [];
    let sent = 1;
    for (const { name, attachmentBytes, perRun } of KINDS) {
      const content = randomBytes(attachmentBytes);
      const attachments = attachmentBytes > 0 ? [{ filename: "file.bin", content }] : [];
      const [ours, theirs]: [Times[], number[]] = [[], []];
      for (let count = 0; count < runs * perRun; count++, sent++) {
        ours.push(await sendThrough(daemon, id, relay, content));
        const start = performance.now();
        const arrival = nextArrival(relay, content);
        await direct.sendMail({ from, to: TO, subject: "Figures", text: "Here they are.", attachments });
        theirs.push((await arrival) - start);
      }
      const columns = [
        ...(["answered", "arrived", "settled"] as const).map((step) => ours.map((times) => times[step])),
        theirs,
      ];
      rows.push([
        name,
        ...columns.map((times) => `${median(times).toFixed(0)} ms`),
        megabytes(peakBytesOf(daemon.pid)),
      ]);
    }
    assert.equal((await otherClient(server, user).contents()).Sent?.length, sent);
    return {
      title: "Sending one message",
      columns: [
        "message",
        "202 answer",
        "arrived",
        "settled, with its Sent copy",
        "arrived from nodemailer alone",
        "peak memory",
      ],
      rows,
      method:
        `Medians of ${KINDS.map(({ perRun }) => perRun * runs).join(", ")} messages, one at a time, from the start of the request, after one to warm up. ` +
        "Dovecot's submission service relays to a server on loopback, and a message has arrived once that has parsed it. " +
        "nodemailer alone takes turns with letterd, and stores nothing. Memory is the daemon's peak so far. Every attachment " +
        "was compared with what arrived, and Sent was checked to hold one copy of each message.",
    };
  } finally {
    await daemon.stop();
    await Promise.all([server.stop(), relay.stop()]);
  }
}

/** When the next message arrives. It must carry `content`, if that is not empty. */
async function nextArrival(relay: Relay, content: Buffer): Promise<number> {
  relay.arrived = [];
  const [instant, received] = await new Promise<[number, Buffer | undefined]>((resolve) => {
    relay.onMessage = ({ parsed }) => resolve([performance.now(), parsed.attachments[0]?.content]);
  });
  assert.ok(content.equals(received ?? Buffer.alloc(0)), "The attachment arrived changed.");
  return instant;
}

async function sendThrough(daemon: DaemonProcess, accountId: string, relay: Relay, content: Buffer): Promise<Times> {
  const file = { filename: "file.bin", contentType: "application/octet-stream", base64: content.toString("base64") };
  const body = {
    to: [{ email: TO }],
    subject: "Figures",
    text: "Here they are.",
    attachments: content.length > 0 ? [file] : [],
  };
  const arrival = nextArrival(relay, content);
  const start = performance.now();
  let mutation = await daemon.api<Mutation>("POST", `/accounts/${accountId}/send`, body);
  const answered = performance.now() - start;
  while (mutation.status === "pending") {
    await sleep(5);
    mutation = await daemon.api<Mutation>("GET", `/accounts/${accountId}/mutations/${mutation.clientMutationId}`);
  }
  const settled = performance.now() - start;
  assert.deepEqual([mutation.status, relay.arrived.length], ["confirmed", 1]);
  return { answered, arrived: (await arrival) - start, settled };
}
