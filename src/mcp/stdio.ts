import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type Caller, createMcpServer } from "./server.ts";

/** Serves until the host closes standard input. */
export function serveOverStdio(caller: Caller, onerror: (error: Error) => void): void {
  serveStdio(() => createMcpServer(caller), { onerror });
}
