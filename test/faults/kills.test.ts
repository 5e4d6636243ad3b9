import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createClient, Replica } from "../../dist/client/index.js";
import { cliOf, newFolder, startLetterd } from "../cli/support.ts";
import { writeMaildir } from "../lab/corpus.ts";
import { seededRandom } from "../lab/corpus-synthetic.ts";
import { startDaemonProcess } from "../lab/daemon-process.ts";
import { mail } from "../lab/mail.ts";
import { numbered } from "../support/local-scene.ts";
import { startPostOffice } from "../support/post-office.ts";
import { daemonProcess, expectConverged, expectSoundDatabase, mailAccount } from "./support.ts";

const kills = Number(process.env.KILLS ?? 1);
const seed = Number(process.env.KILL_SEED ?? 1);
const timeout = 180_000 + kills * 60_000;

let office;
beforeAll(async () => {
  office = await startPostOffice();
});
afterAll(() => office.stop());

/**
 * Plays rounds until `kills` of them were cut short. A round that ends first, as the first does, says how long the work
 * takes; the next kill falls at a random point of that time. `begin(random)` gives `{work, kill, check}`.
 */
async function killRounds(begin) {
  const [points, choices] = [seededRandom(seed), seededRandom(seed + 1)];
  let duration = null;
  for (let killed = 0; killed < kills; ) {
    const { work, kill, check } = await begin(choices);
    const start = performance.now();
    const isDue = duration === null ? [] : [sleep(points() * duration, true)];
    if (await Promise.race([work.then(() => false), ...isDue])) {
      killed += 1;
      await kill();
    } else duration = performance.now() - start;
    await check();
  }
}

const dated = (subject, index) => ({ raw: mail({ subject }), date: new Date(Date.UTC(2024, 0, 1, 0, index)) });
const fillWith = (subjects) => (user) => writeMaildir(user.maildir, subjects.map(dated));

/** A round on a new account, followed by a replica. `play` gives `{work, check}`; the checks that all share come after. */
async function accountRound(daemon, fill, options, play) {
  const scene = await mailAccount(daemon, office, fill, options);
  const client = createClient({ url: daemon.url, token: daemon.api.token });
  const replica = new Replica(client, { hold: "accounts", accountId: scene.account.id });
  const { work, check } = await play({ ...scene, client, replica });
  return {
    work,
    kill: daemon.killAndStart,
    async check() {
      try {
        await check();
        await expectConverged(replica, scene.account);
        expectSoundDatabase(daemon.dataDir);
      } finally {
        replica.close();
      }
      await daemon.api.delete(scene.account.path);
      await scene.network.stop();
    },
  };
}

/** Twenty commands of every kind. Each is sent until the daemon has answered, and `expected` follows along. */
async function commandRound({ account, client, replica, onServer, expectEverywhere }, random) {
  const pick = (values) => values[Math.floor(random() * values.length)];
  const expected = await onServer();
  const ids = Object.fromEntries((await account.messages()).map(({ subject, id }) => [subject, id]));
  const mailboxIds = Object.fromEntries((await account.mailboxes()).map(({ role, id }) => [role, id]));
  const path = { accountId: account.id };
  const letters = new Map();
  const on = (subject, command) => replica.command(account.id, command, { messageId: ids[subject] });
  const submit = (route, input) =>
    replica.submit(account.id, (id, signal) => client.post(route, { ...input(id), signal }));
  const elsewhere = ({ folders }) => pick(["inbox", "archive", "trash"].filter((role) => !folders.includes(role)));
  const moves = {
    tag(subject, message, name) {
      message.keywords = [...message.keywords, name].sort();
      return on(subject, { kind: "keywords", add: [name] });
    },
    move(subject, message) {
      message.folders = [elsewhere(message)];
      return on(subject, { kind: "move", toMailboxId: mailboxIds[message.folders[0]] });
    },
    copy(subject, message) {
      const to = elsewhere(message);
      message.folders = [...message.folders, to].sort();
      return on(subject, { kind: "mailboxes", add: [mailboxIds[to]] });
    },
    destroy(subject) {
      delete expected[subject];
      return on(subject, { kind: "destroy" });
    },
    append(_subject, _message, name) {
      expected[name] = { folders: ["archive"], keywords: [] };
      const upload = { body: mail({ subject: name }), contentType: "message/rfc822" };
      const route = "/v1/accounts/{accountId}/mailboxes/{mailboxId}/messages";
      const target = { ...path, mailboxId: mailboxIds.archive };
      return submit(route, (clientMutationId) => ({ ...upload, path: target, query: { clientMutationId } }));
    },
    send(_subject, _message, name) {
      const letter = { to: [{ email: "kim@example.org" }], subject: `${account.id} ${name}`, text: "Hi" };
      const route = "/v1/accounts/{accountId}/send";
      letters.set(
        submit(route, (clientMutationId) => ({ path, body: { ...letter, clientMutationId } })),
        letter.subject,
      );
    },
  };
  await replica.reach();
  const submissions = numbered(20, "step").flatMap((name) => {
    const subject = pick(Object.keys(ids).filter((other) => expected[other]?.folders.length === 1));
    return pick([...Object.values(moves), moves.move])(subject, expected[subject], name.replace(" ", "")) ?? [];
  });
  return {
    work: Promise.all([...submissions, ...letters.keys()].map(({ settled }) => settled)),
    async check() {
      for (const { settled } of submissions) expect(await settled).toMatchObject({ status: "confirmed" });
      for (const [{ settled }, subject] of letters) {
        const { status } = await settled;
        const arrivals = office.relay.withSubject(subject).length;
        expect(["confirmed 1", "uncertain 0", "uncertain 1"]).toContain(`${status} ${arrivals}`);
        expected[subject] =
          status === "confirmed"
            ? { folders: ["sent"], keywords: ["$seen"] }
            : { folders: ["drafts"], keywords: ["$draft", "$seen"] };
      }
      await expectEverywhere(expected);
    },
  };
}

describe(`SIGKILL at a random point, ${kills} times each with seed ${seed}`, { timeout }, () => {
  test("of a first sync: every message is stored and indexed once", async () => {
    const daemon = await daemonProcess();
    const subjects = numbered(300);
    await killRounds(() =>
      accountRound(daemon, fillWith(subjects), { wait: false }, ({ account, onServer, expectEverywhere }) => {
        const work = account.reach("idle");
        const check = async () => {
          await work;
          expect((await daemon.api.get("/search", { q: "mail", total: true })).total).toBe(subjects.length);
          const messages = await onServer();
          expect(Object.keys(messages)).toHaveLength(subjects.length);
          await expectEverywhere(messages);
        };
        return { work, check };
      }),
    );
  });

  test("of commands: each settles and is carried out once, and no mail is sent twice", async () => {
    const daemon = await daemonProcess();
    await killRounds((random) =>
      accountRound(daemon, fillWith(numbered(21)), {}, (scene) => commandRound(scene, random)),
    );
  });

  test("of an import: running it again leaves each message on the server once", async () => {
    const daemon = await daemonProcess();
    const subjects = numbered(50);
    const folder = newFolder();
    for (const subject of subjects) writeFileSync(join(folder, `${subject}.eml`), mail({ subject }));
    const messages = Object.fromEntries(subjects.map((subject) => [subject, { folders: ["inbox"], keywords: [] }]));
    await killRounds(() =>
      accountRound(daemon, fillWith([]), {}, async ({ account, expectEverywhere }) => {
        const args = ["import", folder, "--account", account.id];
        const { seq } = await daemon.api.get("/accounts");
        const work = cliOf(daemon.dataDir).run(args);
        // The importer's own start is no part of it. It begins by asking for a sync.
        await expect.poll(daemon.api.seq).toBeGreaterThan(seq);
        const check = async () => {
          if ((await work).code !== 0) await cliOf(daemon.dataDir).ok(args);
          await expectEverywhere(messages);
        };
        return { work, check };
      }),
    );
  });

  test("of the migration that creates the database: the next start finishes it", async () => {
    const dataDir = newFolder();
    const appears = (name) => expect.poll(() => existsSync(join(dataDir, name)), { interval: 1 }).toBe(true);
    await killRounds(async () => {
      rmSync(dataDir, { recursive: true });
      mkdirSync(dataDir);
      const first = startLetterd(["serve", "--data-dir", dataDir, "--port", "0"]);
      await appears("letterd.db");
      const work = appears("admin-token");
      const check = async () => {
        await first.stop("SIGKILL");
        const next = await startDaemonProcess(dataDir);
        const added = next.api("POST", "/accounts", { email: "me@lab.test", provider: { kind: "local" } });
        await Promise.all([added, work]).finally(next.stop);
        expectSoundDatabase(dataDir);
      };
      return { work, kill: () => first.stop("SIGKILL"), check };
    });
  });
});
