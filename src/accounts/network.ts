import type { MxRecord, SrvRecord } from "node:dns";
import { resolveMx, resolveSrv } from "node:dns/promises";
import { HTTPS_TRANSPORT, type WebTransport } from "../outbox/unsubscribe.ts";

/** All that discovery, OAuth and unsubscribing ask of the outside world. */
export type Network = WebTransport & {
  fetch(url: string, init: RequestInit): Promise<Response>;
  resolveMx(name: string): Promise<MxRecord[]>;
  resolveSrv(name: string): Promise<SrvRecord[]>;
};

export const INTERNET: Network = { fetch, resolveMx, resolveSrv, ...HTTPS_TRANSPORT };

const MAX_BODY_BYTES = 256 * 1024;

/** One request whose answer is cut off past a size that no settings file or token comes near. */
export async function boundedFetch(network: Network, url: string, init: RequestInit): Promise<Response> {
  const response = await network.fetch(url, { ...init, redirect: "manual" });
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new Error("The answer is too large.");
    chunks.push(chunk);
  }
  return new Response(size > 0 ? Buffer.concat(chunks) : null, response);
}
