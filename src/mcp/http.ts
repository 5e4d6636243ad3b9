import { createMcpHandler } from "@modelcontextprotocol/server";
import { type Caller, createMcpServer } from "./server.ts";

/** Answers one streamable HTTP request. Nothing is kept between requests, so there is no session to take over. */
export function answerOverHttp(request: Request, parsedBody: unknown, caller: Caller): Promise<Response> {
  // The tools never change for a token, and an open stream would outlive its revocation.
  return createMcpHandler(() => createMcpServer(caller), { maxSubscriptions: 0 }).fetch(request, { parsedBody });
}
