// A loopback proxy that makes a real IMAP server speak like another one. Text is latin1, so that a character is a byte.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Commands that go on after their first line. They pass through untouched. */
const MULTILINE = /^\S+ (IDLE|AUTHENTICATE|APPEND)\b|\}$/;

/**
 * `newDialect` is called for each connection, and gives any of:
 * - `command(text, ask)`: answers one command, given without its tag. `ask(text)` puts a command to the real server.
 *   Both give responses without line ends; the last is the tagged one, without its tag.
 * - `response(text)`: rewrites any one response on its way to the client.
 */
export async function startDialect(targetPort, newDialect) {
  const sockets = new Set();
  const listener = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: targetPort, host: "127.0.0.1", noDelay: true });
    for (const socket of [client, server]) {
      sockets.add(socket.setEncoding("latin1"));
      socket.on("error", () => socket.destroy());
    }
    client.on("close", () => server.destroy());
    server.on("close", () => client.end());
    relay(client, server, newDialect());
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return {
    port: listener.address().port,
    async stop() {
      for (const socket of sockets) socket.destroy();
      await once(listener.close(), "close");
    },
  };
}

function relay(client, server, { command = (text, ask) => ask(text), response = (text) => text }) {
  const tell = (text) => client.write(`${response(text)}\r\n`, "latin1");
  let asking = null;
  let passingTag = null;
  const ask = (text) =>
    new Promise((resolve) => {
      asking = { responses: [], resolve };
      server.write(`asked ${text}\r\n`, "latin1");
    });

  onResponses(server, (text) => {
    if (text.startsWith(`${passingTag} `)) passingTag = null;
    if (!asking) return tell(text);
    asking.responses.push(text.replace(/^asked /, ""));
    if (!text.startsWith("asked ")) return;
    asking.resolve(asking.responses);
    asking = null;
  });

  // The client waits for each answer, so a command comes as one chunk of its own.
  client.on("data", async (chunk) => {
    const [line] = chunk.split("\r\n");
    const [tag] = line.split(" ");
    if (passingTag !== null || MULTILINE.test(line)) {
      passingTag ??= tag;
      server.write(chunk, "latin1");
      return;
    }
    const responses = await command(line.slice(tag.length + 1), ask);
    client.cork();
    for (const text of responses) tell(text.startsWith("* ") ? text : `${tag} ${text}`);
    client.uncork();
  });
}

/** Each response whole, with its literals. */
function onResponses(socket, listener) {
  let input = "";
  let from = 0;
  socket.on("data", (chunk) => {
    input += chunk;
    for (let end = input.indexOf("\r\n", from); end >= 0; end = input.indexOf("\r\n", from)) {
      const size = /\{(\d+)\}$/.exec(input.slice(from, end))?.[1];
      from = size === undefined ? 0 : end + 2 + Number(size);
      if (size !== undefined) continue;
      listener(input.slice(0, end));
      input = input.slice(end + 2);
    }
  });
}
