// An HTTP proxy in front of a real JMAP server. It adds what the lab's Cyrus lacks, and misbehaves on request.
import { once } from "node:events";
import { Agent, createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

type Json = Record<string, unknown>;

/** `method` is a JMAP method, or one of "session", "download", "upload" and "events". */
export type Exchange = {
  readonly method: string;
  readonly args: Json;
  readonly path: string;
  readonly size: number;
  readonly authorization: string | undefined;
};

export type Reply = {
  readonly status: number;
  readonly headers?: Record<string, string>;
  readonly body?: Buffer | string;
};

/** Gives the reply, or null to cut the connection. `forward` asks the real server, optionally with other arguments. */
export type Interceptor = (
  exchange: Exchange,
  forward: (args?: Json) => Promise<Reply>,
) => Promise<Reply | null> | Reply | null;

export type JmapFront = {
  readonly port: number;
  readonly exchanges: Exchange[];
  /** For the next `times` requests whose method matches. The latest rule wins. Gives a function that lifts it. */
  intercept(method: RegExp, interceptor: Interceptor, times?: number): () => void;
  /** Changes the session, or a method's result, in place. */
  rewrite(method: RegExp, change: (result: Json, args: Json) => void, times?: number): () => void;
  /** Answers with a method-level error, without asking the server. */
  fail(method: RegExp, type: string, times?: number): () => void;
  cutBefore(method: RegExp): Promise<void>;
  cutAfter(method: RegExp): Promise<void>;
  /** Sends a StateChange to every open event source. */
  announce(): void;
  readonly streams: ReadonlySet<ServerResponse>;
  stop(): Promise<void>;
};

type Options = {
  /** Serve the event source. */
  readonly push?: boolean;
  /** Take this token alone, and sign in to the server with the password. */
  readonly bearer?: { readonly token: string; readonly username: string; readonly password: string };
};

const ENDPOINTS = { download: "download", upload: "upload", eventsource: "events" };

export async function startJmapFront(targetPort: number, { push, bearer }: Options = {}): Promise<JmapFront> {
  const agent = new Agent({ keepAlive: true });
  const exchanges: Exchange[] = [];
  const streams = new Set<ServerResponse>();
  const rules: { method: RegExp; interceptor: Interceptor; times: number }[] = [];

  async function ask({ method, url, headers }: IncomingMessage, body: Buffer): Promise<Reply> {
    const basic = bearer && { authorization: `Basic ${btoa(`${bearer.username}:${bearer.password}`)}` };
    const sent = { ...headers, ...basic, "accept-encoding": "identity", "content-length": body.length };
    const options = { host: "127.0.0.1", port: targetPort, path: url, method, headers: sent, agent };
    const [answer] = (await once(request(options).end(body), "response")) as [IncomingMessage];
    const { "content-type": type = "", location } = answer.headers;
    const kept = { "content-type": type, ...(location && { location }) };
    return { status: answer.statusCode ?? 500, headers: kept, body: await buffer(answer) };
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await buffer(incoming);
    const { url: path = "", headers } = incoming;
    const endpoint = Object.entries(ENDPOINTS).find(([name]) => path.includes(`/${name}`))?.[1];
    const envelope = !endpoint && incoming.method === "POST" ? JSON.parse(body.toString()) : undefined;
    const [method, args] = envelope?.methodCalls[0] ?? [endpoint ?? "session", {}];
    const exchange = { method, args, path, size: body.length, authorization: headers.authorization };
    exchanges.push(exchange);
    if (bearer && headers.authorization !== `Bearer ${bearer.token}`) return void response.writeHead(401).end();
    const rule = rules.findLast((candidate) => candidate.times > 0 && candidate.method.test(method));
    if (!rule && push && method === "events") {
      streams.add(response.on("close", () => streams.delete(response)));
      return response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    }
    const forward = (changed?: Json): Promise<Reply> =>
      ask(
        incoming,
        changed ? Buffer.from(JSON.stringify({ ...envelope, methodCalls: [[method, changed, "0"]] })) : body,
      );
    if (rule) rule.times -= 1;
    const reply = await (rule ? rule.interceptor(exchange, forward) : forward());
    if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
    else response.destroy();
  }

  const server = createServer({ noDelay: true, keepAliveTimeout: 60_000 }, (incoming, response) =>
    serve(incoming, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");

  const intercept: JmapFront["intercept"] = (method, interceptor, times = Infinity) => {
    const rule = { method, interceptor, times };
    rules.push(rule);
    return () => {
      rule.times = 0;
    };
  };
  const cut = (method: RegExp, isForwarded: boolean): Promise<void> =>
    new Promise((fired) =>
      intercept(
        method,
        async (_, forward) => {
          if (isForwarded) await forward();
          fired();
          return null;
        },
        1,
      ),
    );

  return {
    port: (server.address() as AddressInfo).port,
    exchanges,
    streams,
    intercept,
    rewrite: (method, change, times) =>
      intercept(
        method,
        async ({ args }, forward) => {
          const reply = await forward();
          if (reply.status !== 200) return reply;
          const json = JSON.parse(String(reply.body));
          change(json.methodResponses?.[0][1] ?? json, args);
          return { ...reply, body: JSON.stringify(json) };
        },
        times,
      ),
    fail: (method, type, times = 1) => intercept(method, () => methodError(type), times),
    cutBefore: (method) => cut(method, false),
    cutAfter: (method) => cut(method, true),
    announce(): void {
      for (const stream of streams) stream.write('event: state\ndata: {"@type":"StateChange","changed":{}}\n\n');
    },
    async stop(): Promise<void> {
      server.close().closeAllConnections();
      agent.destroy();
      await once(server, "close");
    },
  };
}

export function methodError(type: string): Reply {
  return { status: 200, body: JSON.stringify({ methodResponses: [["error", { type }, "0"]] }) };
}
