// Each kind of command, and a sync, meets a fault of the server or the network. A seed fixes which meets which.
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createClient, Replica } from "../../dist/client/index.js";
import { PLAIN_IMAP4REV1 } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { silenceLimits } from "../lab/silence.ts";
import { daemonView } from "../providers/server-view.ts";
import { imapScenes } from "../support/imap-scene.ts";
import { jmapScenes } from "../support/jmap-scene.ts";
import { expectConverged, expectSoundDatabase } from "./support.ts";

const seed = Number(process.env.FAULT_SEED ?? 1);
const rounds = Number(process.env.FAULT_ROUNDS ?? 1);
const at = (folders, keywords = []) => ({ folders, keywords });

/** Each is for a message of its own in the inbox. `line` and `method` are where the fault strikes. */
const STEPS = [
  {
    line: /UID STORE/,
    method: /Email\/set/,
    after: at(["inbox"], ["$seen"]),
    run: ({ on }) => on("keywords", { add: ["$seen"] }),
  },
  {
    line: /UID (MOVE|COPY)/,
    method: /Email\/set/,
    after: at(["archive"]),
    run: ({ on, archive }) => on("move", { toMailboxId: archive }),
  },
  {
    line: /UID COPY/,
    method: /Email\/set/,
    after: at(["archive", "inbox"]),
    run: ({ on, archive }) => on("mailboxes", { add: [archive] }),
  },
  { line: /UID STORE/, method: /Email\/set/, after: undefined, run: ({ on }) => on("destroy", {}) },
  {
    line: / APPEND /,
    method: /Email\/import/,
    isNew: true,
    after: at(["archive"]),
    run: async ({ api, path, archive, subject }) => {
      const options = {
        body: mail({ subject, text: "word ".repeat(1000) }),
        headers: { "content-type": "message/rfc822" },
      };
      return (await api.request("POST", `${path}/mailboxes/${archive}/messages`, options)).body;
    },
  },
  {
    line: / CREATE /,
    method: /Mailbox\/set/,
    isNew: true,
    isFolder: true,
    run: ({ api, path, subject }) => api.post(`${path}/mailboxes`, { name: subject }),
  },
  {
    line: /UID FETCH .*BODY/,
    method: /Email\/(changes|get)/,
    isNew: true,
    after: at(["inbox"]),
    run: ({ other, subject }) => other.append("INBOX", mail({ subject })),
  },
];

function imapFaults({ network }) {
  const expire = silenceLimits();
  const done = /^(\w+) OK .*/m;
  return [
    ({ line }) => network.cutBefore(line),
    ({ line }) => network.cutAfter(line),
    ({ line }) => network.stallAfter(line).then(() => expire(network.port)),
    ({ line }) => network.answer(line, "NO [THROTTLED] Slow down"),
    ({ line }) => network.garble(line, done, "$1 MAYBE"),
    ({ line }) => network.garble(line, done, '$1 OK [COPYUID x "\x00'),
    ({ line }) => network.garble(line, done, "\xff<html>\r\n* 0 EXISTS\r\n* 1 EXPUNGE\r\n$1 OK [APPENDUID 0 -1] Done"),
  ];
}

function jmapFaults({ network }) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const once =
    (act) =>
    ({ method }) =>
      new Promise((fired) => {
        const interceptor = (exchange, forward) => {
          fired();
          return act(exchange, forward);
        };
        network.intercept(method, interceptor, 1);
      });
  const answer = (name, result) => ({ status: 200, body: JSON.stringify({ methodResponses: [[name, result, "0"]] }) });
  return [
    once((_, forward) => forward().then(() => null)),
    once((_, forward) => forward().then(() => new Promise(() => vi.advanceTimersByTime(100_000)))),
    once(() => ({ status: 429 })),
    once((_, forward) => forward().then(() => ({ status: 200, body: "<html>" }))),
    once(({ method }, forward) => forward().then(() => answer(method, null))),
    once(({ method }) => answer(method, {})),
    once(() => answer("error", null)),
  ];
}

for (const [name, scenes, faultsOf] of [
  ["Dovecot", () => imapScenes(), imapFaults],
  ["plain IMAP4rev1", () => imapScenes({ capabilities: PLAIN_IMAP4REV1 }), imapFaults],
  ["Cyrus over JMAP", () => jmapScenes(), jmapFaults],
]) {
  describe(name, () => {
    const scene = scenes();

    test("after cuts, stalls, throttling and nonsense, all is done once and every view agrees", {
      timeout: rounds * 120_000,
    }, async () => {
      const order = fc.sample(fc.shuffledSubarray(STEPS, { minLength: STEPS.length }), { seed, numRuns: 1 })[0];
      // Each round turns the faults on by one, so as many rounds as there are faults try every pair.
      const plays = Array.from({ length: rounds }, (_, round) =>
        order.map((step, index) => ({ ...step, subject: `r${round}s${index}`, fault: round + index })),
      ).flat();
      const made = await scene({ INBOX: plays.filter(({ isNew }) => !isNew).map(({ subject }) => subject) });
      const { daemon, api, account, other, pathOf, onServer } = made;
      const replica = new Replica(createClient({ url: daemon.url, token: api.token }), {
        hold: "accounts",
        accountId: account.id,
      });
      onTestFinished(() => replica.close());
      const [faults, archive, { path }] = [faultsOf(made), await made.idOf("archive"), account];
      const isAtRest = async () =>
        (await api.request("POST", `${path}/sync`)).status === 200 &&
        (await api.get(`${path}/mutations`, { status: "pending" })).items.length === 0;

      for (const play of plays) {
        const { subject } = play;
        const struck = faults[play.fault % faults.length](play);
        const on = async (kind, body) => api.post(`${await pathOf(subject)}/${kind}`, body);
        await play.run({ api, path, other, archive, subject, on });
        await Promise.all([struck, expect.poll(isAtRest).toBe(true)]);
      }

      vi.useRealTimers();
      await expect.poll(isAtRest).toBe(true);
      expect((await api.all(`${path}/mutations`)).filter(({ status }) => status !== "confirmed")).toEqual([]);
      const expected = Object.fromEntries(plays.flatMap(({ subject, after }) => (after ? [[subject, after]] : [])));
      const shown = await daemonView(account);
      expect([await onServer(), shown.messages]).toEqual([expected, expected]);
      expect(shown.folders).toEqual(
        expect.arrayContaining(plays.filter(({ isFolder }) => isFolder).map(({ subject }) => subject)),
      );
      await expectConverged(replica, account);
      expectSoundDatabase(daemon.dataDir);
    });
  });
}
