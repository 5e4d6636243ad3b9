// A loopback TCP proxy that misbehaves on request. Bytes keep their order in each direction. Lines mean something
// only on a connection without TLS or compression; everything else works on any.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export type LabProxy = {
  readonly port: number;
  /** The lines that clients sent, without line ends, including those that a rule held back. */
  sent(): string[];
  clearSent(): void;
  /** Resolves when the server next sends a chunk that matches. */
  serverSays(pattern: RegExp): Promise<void>;
  /** How many connections are open. */
  connections(): number;
  cut(): void;
  /** While on, every connection is cut, new ones too. */
  refuse(on: boolean): void;
  /** The connections now open stay open but carry nothing more, as after a network change. New ones work. */
  stall(): void;
  /** Adds this much to every round trip. */
  delay(milliseconds: number): void;
  /** Each rule fires once, on the next client line that matches, and its promise resolves when it has. */
  cutBefore(pattern: RegExp): Promise<void>;
  /** The server gets the line and acts on it; the client never hears the answer. */
  cutAfter(pattern: RegExp): Promise<void>;
  /** The server never gets the line; the client gets its tag followed by `reply`, such as `NO [OVERQUOTA] Full`. */
  answer(pattern: RegExp, reply: string): Promise<void>;
  /** The server gets the line, and that connection then stalls. */
  stallAfter(pattern: RegExp): Promise<void>;
  /** The server gets the line. The first of its next writes in which `found` occurs has that replaced. */
  garble(pattern: RegExp, found: RegExp, replacement: string): Promise<void>;
  /** The client is cut while the line is on its way. Gives a function that delivers it and waits for the answer. */
  cutInFlight(pattern: RegExp): Promise<() => Promise<void>>;
  stop(): Promise<void>;
};

type Action =
  | { readonly kind: "cutBefore" | "cutAfter" | "stallAfter" }
  | { readonly kind: "answer"; readonly reply: string }
  | { readonly kind: "garble"; readonly found: RegExp; readonly replacement: string }
  | { readonly kind: "cutInFlight"; readonly hold: (deliver: () => Promise<void>) => void };
type Rule = Action & { readonly pattern: RegExp; readonly fired: () => void };
type Link = { readonly client: Socket; readonly server: Socket; stalled: boolean };

/** How long `cutAfter` waits for an answer to show that the server has acted; some lines get none. */
const ANSWER_WAIT_MS = 2000;

export async function startProxy(targetPort: number): Promise<LabProxy> {
  const links = new Set<Link>();
  const rules: Rule[] = [];
  const awaited = new Map<() => void, RegExp>();
  let sent: string[] = [];
  let refusing = false;
  let roundTrip = 0;

  function drop(link: Link): void {
    links.delete(link);
    link.client.destroy();
    link.server.destroy();
  }

  function relay(client: Socket): void {
    const server = connect({ port: targetPort, host: "127.0.0.1", noDelay: true });
    const link: Link = { client, server, stalled: false };
    links.add(link);
    const up = delayLine(() => roundTrip / 2);
    const down = delayLine(() => roundTrip / 2);
    let partialLine = "";
    let cutting = false;
    let garbling: Extract<Rule, { kind: "garble" }> | undefined;
    // RFC 7888: a `{n+}` literal follows without waiting, so an answered command's remainder must be held back too.
    let heldBytes = 0;

    function apply(rule: Rule, line: string): void {
      const finish = (): void => {
        drop(link);
        rule.fired();
      };
      if (rule.kind === "answer") {
        down(() => client.write(`${line.split(" ")[0]} ${rule.reply}\r\n`));
        rule.fired();
        return;
      }
      if (rule.kind === "garble") {
        garbling = rule;
        return;
      }
      if (rule.kind === "stallAfter") {
        link.stalled = true;
        rule.fired();
        return;
      }
      cutting = true;
      up(() => {
        if (rule.kind === "cutBefore") return finish();
        if (rule.kind === "cutInFlight") {
          client.removeAllListeners("close").destroy();
          return rule.hold(async () => {
            server.write(`${line}\r\n`);
            await once(server, "data");
            drop(link);
          });
        }
        server.removeAllListeners("data").once("data", finish);
        setTimeout(finish, ANSWER_WAIT_MS).unref();
      });
    }

    client.on("data", (chunk: Buffer) => {
      if (link.stalled || cutting) return;
      let passed = "";
      const fired: { rule: Rule; line: string }[] = [];
      for (const piece of chunk.toString("latin1").split(/(?<=\n)/)) {
        if (heldBytes > 0) {
          heldBytes -= piece.length;
          continue;
        }
        partialLine += piece;
        let rule: Rule | undefined;
        if (piece.endsWith("\n")) {
          const line = Buffer.from(partialLine, "latin1")
            .toString()
            .replace(/\r?\n$/, "");
          partialLine = "";
          sent.push(line);
          rule = takeRule(rules, line);
          if (rule) fired.push({ rule, line });
        }
        if (rule?.kind === "answer") heldBytes = bytesThatFollow(piece);
        if (!rule || ["cutAfter", "stallAfter", "garble"].includes(rule.kind)) passed += piece;
        if (rule && rule.kind !== "answer" && rule.kind !== "garble") break;
      }
      up(() => server.write(passed, "latin1"));
      for (const { rule, line } of fired) apply(rule, line);
    });
    function garbled(chunk: Buffer): Buffer {
      if (!garbling?.found.test(chunk.toString("latin1"))) return chunk;
      const { found, replacement, fired } = garbling;
      garbling = undefined;
      fired();
      return Buffer.from(chunk.toString("latin1").replace(found, replacement), "latin1");
    }
    server.on("data", (chunk: Buffer) => {
      for (const [said, pattern] of awaited) if (pattern.test(chunk.toString("latin1")) && awaited.delete(said)) said();
    });
    server.on("data", (chunk: Buffer) => down(() => link.stalled || client.write(garbled(chunk))));
    client.on("close", () => up(() => server.end(() => drop(link))));
    server.on("close", () => down(() => link.stalled || client.end()));
    for (const socket of [client, server]) socket.on("error", () => socket.destroy());
  }

  const listener = createServer({ noDelay: true }, (client) => (refusing ? client.resetAndDestroy() : relay(client)));
  await once(listener.listen(0, "127.0.0.1"), "listening");

  const cut = (): void => links.forEach(drop);
  const addRule = (pattern: RegExp, action: Action): Promise<void> =>
    new Promise((fired) => rules.push({ ...action, pattern, fired }));

  return {
    port: (listener.address() as AddressInfo).port,
    sent: () => [...sent],
    clearSent(): void {
      sent = [];
    },
    serverSays: (pattern) => new Promise((said) => awaited.set(said, pattern)),
    connections: () => [...links].filter((link) => !link.client.destroyed).length,
    cut,
    refuse(on: boolean): void {
      refusing = on;
      if (on) cut();
    },
    stall(): void {
      for (const link of links) link.stalled = true;
    },
    delay(milliseconds: number): void {
      roundTrip = milliseconds;
    },
    cutBefore: (pattern) => addRule(pattern, { kind: "cutBefore" }),
    cutAfter: (pattern) => addRule(pattern, { kind: "cutAfter" }),
    answer: (pattern, reply) => addRule(pattern, { kind: "answer", reply }),
    stallAfter: (pattern) => addRule(pattern, { kind: "stallAfter" }),
    garble: (pattern, found, replacement) => addRule(pattern, { kind: "garble", found, replacement }),
    cutInFlight: (pattern) => new Promise((hold) => addRule(pattern, { kind: "cutInFlight", hold })),
    async stop(): Promise<void> {
      cut();
      await once(listener.close(), "close");
    },
  };
}

/** The literal that a line announces without waiting, and the line end after it. */
function bytesThatFollow(line: string): number {
  const size = /\{(\d+)\+\}\r\n$/.exec(line)?.[1];
  return size === undefined ? 0 : Number(size) + 2;
}

function takeRule(rules: Rule[], line: string): Rule | undefined {
  const index = rules.findIndex((rule) => line.search(rule.pattern) >= 0);
  return index < 0 ? undefined : rules.splice(index, 1)[0];
}

/** Runs steps in order, each no sooner than `delay()` after it was given. Waits overlap, so throughput is not capped. */
function delayLine(delay: () => number): (step: () => void) => void {
  let previous: Promise<void> = Promise.resolve();
  return (step) => {
    const wait = delay();
    const due = wait > 0 ? new Promise((resolve) => setTimeout(resolve, wait)) : undefined;
    previous = Promise.all([previous, due]).then(step);
  };
}
