// Where submitted mail ends up: an SMTP server on loopback that keeps what it is given.
import { once } from "node:events";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

/**
 * `arrived` grows with `{from, to, raw, parsed}`: the envelope, the bytes, and mailparser's reading of them.
 * A test may set `onRecipient(address)` and `onMessage(arrival)`, to hold up the answer or to give one such as "550 No".
 */
export async function startRelay(options = {}) {
  const answer = (reply, done) =>
    done(reply ? Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) }) : null);
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS", "AUTH"],
    closeTimeout: 1,
    onRcptTo: async ({ address }, _, done) => answer(await relay.onRecipient?.(address), done),
    onData(stream, { envelope }, done) {
      const [from, to] = [envelope.mailFrom.address, envelope.rcptTo.map(({ address }) => address)];
      const receive = async (chunks) => {
        const raw = Buffer.concat(chunks);
        const arrival = { from, to, raw, parsed: await simpleParser(raw, { keepCidLinks: true }) };
        const refusal = await relay.onMessage?.(arrival);
        if (!refusal) relay.arrived.push(arrival);
        answer(refusal, done);
      };
      // A message that is cut short never ends, and so never arrives.
      stream.toArray().then(receive, done);
    },
    ...options,
  });
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  const relay = {
    port: server.server.address().port,
    arrived: [],
    onRecipient: undefined,
    onMessage: undefined,
    withSubject: (subject) => relay.arrived.filter(({ parsed }) => parsed.subject === subject),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
  return relay;
}
