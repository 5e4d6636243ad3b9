import type { FastifyInstance } from "fastify";
import { hasCode } from "../model/errors.ts";
import { CALLBACK_PATH } from "../model/sign-in.ts";
import type { Runtime } from "../runtime/contract/index.ts";

/** The page is plain text, so nothing that a provider or a link says can become markup. */
export function serveOAuthCallback(app: FastifyInstance, runtime: Runtime): void {
  app.get(CALLBACK_PATH, { exposeHeadRoute: false }, async (request, reply) => {
    const failure = await runtime.completeSignIn(new URL(request.url, "http://localhost").searchParams).then(
      ({ error }) => error,
      (error: unknown) => (hasCode(error, "not_found") ? error : Promise.reject(error)),
    );
    return reply
      .status(failure ? 400 : 200)
      .type("text/plain; charset=utf-8")
      .send(
        failure
          ? `letterd could not sign in.\n\n${failure.message}\n`
          : "letterd is signed in. You can close this page.\n",
      );
  });
}
