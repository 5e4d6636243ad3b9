import type { ConnectionOptions } from "node:tls";
import type { Server } from "../model/provider-config.ts";

/** Verification is always on. A named certificate takes the place of the system's authorities. */
export function tlsOptions({ certificate }: Server): ConnectionOptions {
  return {
    rejectUnauthorized: true,
    ...(certificate !== undefined && { ca: certificate, allowPartialTrustChain: true }),
  };
}
