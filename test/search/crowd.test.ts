import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { Channel } from "../../dist/state/proxy/channel.js";
import { addLibrary, sharedDaemon } from "./library.ts";

const daemon = sharedDaemon();

/** Sends the requests in one write, so that the daemon meets them all at once. Gives the bodies. */
async function allAtOnce({ url, api }, paths) {
  const { hostname, port, host } = new URL(url);
  const headers = `host: ${host}\r\nauthorization: Bearer ${api.token}\r\n`;
  const requests = paths.map(
    (path, index) =>
      `GET /v1${path} HTTP/1.1\r\n${headers}${index === paths.length - 1 ? "connection: close\r\n" : ""}\r\n`,
  );
  const socket = connect(Number(port), hostname);
  socket.write(requests.join(""));
  const answers = Buffer.concat(await socket.toArray()).toString();
  return answers
    .split("HTTP/1.1 ")
    .slice(1)
    .map((answer) => JSON.parse(answer.split("\r\n\r\n")[1]));
}

test("a crowd of mailbox pages is shared with another thread, which answers and refuses alike", async () => {
  const account = await addLibrary(daemon.api);
  await account.store(...Array.from({ length: 12 }, (_, index) => ({ subject: `Grüße ${index}` })));
  const pages = Array.from(
    { length: 12 },
    (_, index) => `${account.path}/messages?mailboxId=${account.boxes.inbox}&limit=${index + 1}`,
  );
  const calls = vi.spyOn(Channel.prototype, "call");
  onTestFinished(() => calls.mockRestore());
  const handedOver = () => calls.mock.calls.filter(([operation]) => operation === "messagePage").length;
  const alone = [];
  for (const page of pages) alone.push((await daemon.api.get(page)).items);
  expect(handedOver()).toBe(0);

  const answers = await allAtOnce(daemon, [...pages, `${pages[0]}&cursor=wrong`]);
  expect(answers.pop().code).toBe("invalid_cursor");
  expect(answers.map(({ items }) => items)).toEqual(alone);
  expect(handedOver()).toBeGreaterThan(0);
});
