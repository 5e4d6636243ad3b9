// Where submitted mail ends up: an SMTP server on loopback that keeps what it is given.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer, type SMTPServerOptions } from "smtp-server";

/** The envelope, the bytes, and mailparser's reading of them. */
export type Arrival = {
  readonly from: string;
  readonly to: string[];
  readonly raw: Buffer;
  readonly parsed: ParsedMail;
};

export type Relay = {
  readonly port: number;
  arrived: Arrival[];
  /** A test may set these two, to hold up the answer or to refuse with a reply such as "550 No such user". */
  onRecipient: ((address: string) => unknown) | undefined;
  onMessage: ((arrival: Arrival) => unknown) | undefined;
  withSubject(subject: string): Arrival[];
  stop(): Promise<void>;
};

export async function startRelay(options: SMTPServerOptions = {}): Promise<Relay> {
  const answer = (reply: unknown, done: (error?: Error | null) => void): void =>
    done(
      typeof reply === "string"
        ? Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) })
        : null,
    );
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS", "AUTH"],
    closeTimeout: 1,
    onRcptTo: async ({ address }, _, done) => answer(await relay.onRecipient?.(address), done),
    onData(stream, { envelope }, done) {
      const [from, to] = [
        envelope.mailFrom ? envelope.mailFrom.address : "",
        envelope.rcptTo.map(({ address }) => address),
      ];
      const receive = async (chunks: Buffer[]): Promise<void> => {
        const raw = Buffer.concat(chunks);
        const arrival = { from, to, raw, parsed: await simpleParser(raw, { keepCidLinks: true }) };
        const refusal = await relay.onMessage?.(arrival);
        if (typeof refusal !== "string") relay.arrived.push(arrival);
        answer(refusal, done);
      };
      // A message that is cut short never ends, and so never arrives.
      stream.toArray().then(receive, done);
    },
    ...options,
  });
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  const relay: Relay = {
    port: (server.server.address() as AddressInfo).port,
    arrived: [],
    onRecipient: undefined,
    onMessage: undefined,
    withSubject: (subject) => relay.arrived.filter(({ parsed }) => parsed.subject === subject),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
  return relay;
}
