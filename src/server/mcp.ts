import type { FastifyInstance, FastifyRequest } from "fastify";
import { authenticate, bearerToken, type PerimeterOptions } from "../api/perimeter/index.ts";
import { checkOrigin } from "../api/perimeter/origins.ts";
import { sendOverHttp } from "../cli/daemon/transport.ts";
import { createClient } from "../client/http.ts";
import type { Runtime } from "../runtime/contract/index.ts";

/** What a client in a browser needs CORS to allow. */
export const MCP_HEADERS = ["mcp-protocol-version", "mcp-method", "mcp-name"];

/** Behind the same Host, Origin and token checks as `/v1`, which its tools then call with the caller's own token. */
export function serveMcp(
  app: FastifyInstance,
  runtime: Runtime,
  options: PerimeterOptions,
  ownUrl: () => string,
): void {
  const onRequest = async (request: FastifyRequest): Promise<void> => {
    checkOrigin(options, request.raw);
    await authenticate(runtime, options, request);
  };
  app.all("/mcp", { onRequest }, async (request, reply) => {
    if (request.method !== "POST") return reply.status(405).header("allow", "POST").send();
    // A daemon that no agent calls never loads the SDK.
    const { answerOverHttp } = await import("../mcp/http.ts");
    const self = await runtime.whoami(await authenticate(runtime, options, request));
    const client = createClient({ url: ownUrl(), token: bearerToken(request), fetch: sendOverHttp });
    const hungUp = new AbortController();
    reply.raw.once("close", () => hungUp.abort());
    const headers = request.headers as Record<string, string>;
    const forwarded = new Request(`${ownUrl()}/mcp`, { method: "POST", headers, signal: hungUp.signal });
    return answerOverHttp(forwarded, request.body, { self, client: () => client });
  });
}
