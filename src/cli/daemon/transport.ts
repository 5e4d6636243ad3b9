import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";

/**
 * In place of Node's fetch, which takes longer to compile its HTTP parser than a search takes, refuses some ports, and
 * gives up on a reply after five minutes.
 */
export async function sendOverHttp(request: Request, init: RequestInit): Promise<Response> {
  const { url, method } = request;
  const signal = init.signal ?? undefined;
  const http = url.startsWith("https:") ? await import("node:https") : await import("node:http");
  const body = request.body && Buffer.from(await request.arrayBuffer());
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    const headers = Object.fromEntries(request.headers);
    http.request(url, { method, headers, signal }, resolve).on("error", reject).end(body);
  });
  const head = { status: reply.statusCode, headers: reply.headers as Record<string, string> };
  if (head.status !== 204) return new Response(Readable.toWeb(reply), head);
  reply.resume();
  return new Response(null, head);
}
