import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { onTestFinished } from "vitest";

/** A webhook's receiver on loopback. `answer` decides each reply; what it leaves at 200 is `taken`. */
export async function startReceiver() {
  const receiver = {
    url: "",
    attempts: [],
    answer: (_response, _attempt) => {},
    /** The events it took, each verified with this secret. */
    taken: (secret) =>
      receiver.attempts
        .filter(({ status }) => status === 200)
        .map(({ body, headers }) => new Webhook(secret).verify(body, headers)),
    async goDown() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
    comeBack: () => once(server.listen(port, "127.0.0.1"), "listening"),
  };
  const server = createServer(async (request, response) => {
    const attempt = { path: request.url, headers: request.headers, body: await text(request), status: null };
    receiver.attempts.push(attempt);
    await receiver.answer(response, attempt);
    attempt.status = response.statusCode;
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  receiver.url = `http://127.0.0.1:${port}/hook`;
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return receiver;
}
