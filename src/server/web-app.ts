import { fileURLToPath } from "node:url";
import staticFiles from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { FRAME_SANDBOX, framePolicy, REMOTE_FRAME_PATH } from "../model/mail-frame.ts";

const BUILT_APP = fileURLToPath(new URL("../web/", import.meta.url));

export async function serveWebApp(app: FastifyInstance): Promise<void> {
  // Each name holds a hash of the file's content.
  app.addHook("onSend", async ({ url }, reply) => {
    if (url.startsWith("/assets/") && reply.statusCode === 200)
      reply.header("cache-control", "max-age=31536000, immutable");
  });
  await app.register(staticFiles, { root: BUILT_APP, cacheControl: false });
  app.get(REMOTE_FRAME_PATH, (_, reply) =>
    reply
      .headers({
        "content-security-policy": `${framePolicy("data: blob: https: http:")}; frame-ancestors 'self'; sandbox ${FRAME_SANDBOX}`,
        "x-frame-options": "SAMEORIGIN",
      })
      .type("text/html; charset=utf-8")
      .send("<!doctype html>"),
  );
}
