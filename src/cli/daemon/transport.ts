import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";

/**
 * In place of Node's fetch, which takes longer to compile its HTTP parser than a search takes, refuses some ports, and
 * gives up on a reply after five minutes.
 */
export async function sendOverHttp(request: Request): Promise<Response> {
  const { url, method, signal } = request;
  const http = url.startsWith("https:") ? await import("node:https") : await import("node:http");
  const body = request.body && Buffer.from(await request.arrayBuffer());
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    const headers = Object.fromEntries(request.headers);
    http.request(url, { method, headers, signal }, resolve).on("error", reject).end(body);
  });
  const init = { status: reply.statusCode, headers: reply.headers as Record<string, string> };
  if (init.status !== 204) return new Response(Readable.toWeb(reply), init);
  reply.resume();
  return new Response(null, init);
}
