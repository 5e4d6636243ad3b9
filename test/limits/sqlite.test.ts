// Where SQLite has a limit or a habit that a caller must never meet.
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { narrowToken } from "../../dist/client/index.js";
import { Database } from "../../dist/store/database.js";
import { beginCompaction, continueCompaction } from "../../dist/store/purge.js";
import { WriteAheadLog } from "../../dist/store/write-ahead-log.js";
import { apiClient } from "../support/api.ts";
import { localScenes, numbered } from "../support/local-scene.ts";

const scene = localScenes();

function connect(path) {
  const other = new Sqlite(path);
  onTestFinished(() => other.close());
  return other;
}

/** As a backup does. Gives the way to end it. */
function holdRead(path) {
  const other = connect(path);
  other.exec("BEGIN; SELECT count(*) FROM meta");
  return () => other.exec("COMMIT");
}

function newStore() {
  const dir = mkdtempSync(join(tmpdir(), "letterd-sqlite-"));
  const path = join(dir, "letterd.db");
  const db = Database.openWriter(path);
  onTestFinished(() => {
    db.close();
    rmSync(dir, { recursive: true });
  });
  return { db, path };
}

test("the most deeply nested search finds the right mail", async () => {
  const subjects = ["a", "b", "c", "b c", "b d", "d"];
  const { api, accountId } = await scene(subjects.map((subject) => ({ subject, text: "" })));
  let [q, matches] = ["d", (words) => words.includes("d")];
  for (let depth = 0; depth < 10; depth++) {
    const inner = matches;
    q = `a OR b -c -(${q})`;
    matches = (words) => words.includes("a") || (words.includes("b") && !words.includes("c") && !inner(words));
    const { items, total } = await api.get("/search", { accountId, q, total: true });
    const expected = subjects.filter(matches);
    expect([items.map(({ subject }) => subject).reverse(), total]).toEqual([expected, expected.length]);
  }
});

test.each([
  ["id:", 11, 0],
  ["-tag:", 6, 1],
])("a token full of %s terms still searches", async (operator, caveats, total) => {
  const { daemon, api, ids } = await scene(["mail"]);
  const query = (caveat) =>
    numbered(100)
      .map((_, term) => operator + (total ? (caveat * 100 + term).toString(36) : "abcdefghijklmnop"[caveat]))
      .join(" ");
  const token = numbered(caveats).reduce((held, _, caveat) => narrowToken(held, { query: query(caveat) }), api.token);
  const { items, ...page } = await apiClient(daemon.url, token).get("/search", { total: true });
  expect([items.filter(({ id }) => id === ids[0]).length, page.total]).toEqual([total, items.length]);
});

test("text that SQLite would give back changed is refused", async () => {
  const { api, account, ids } = await scene(["mail"]);
  for (const [path, body] of [
    [`${account.path}/messages/${ids[0]}/keywords`, { add: ["a"], clientMutationId: "half\ud83d" }],
    ["/smart-mailboxes", { name: "Half", query: "half\ud83d" }],
  ])
    expect((await api.request("POST", path, { body })).status).toBe(400);
});

test("a command waits for another connection's write lock", async () => {
  const { daemon, account, ids } = await scene(["mail"]);
  const other = connect(join(daemon.dataDir, "letterd.db"));
  other.exec("BEGIN IMMEDIATE");
  const command = account.command(`/messages/${ids[0]}/keywords`, { add: ["late"] });
  await Promise.race([command, sleep(200)]).finally(() => other.exec("COMMIT"));
  expect((await command).status).toBe("confirmed");
});

test("an account that is removed during a long read leaves the log once that has ended", async () => {
  const { daemon, api, account } = await scene(["wombatmarker"]);
  const path = join(daemon.dataDir, "letterd.db");
  const endRead = holdRead(path);
  await api.delete(account.path);
  expect(readFileSync(`${path}-wal`).includes("wombatmarker")).toBe(true);
  endRead();
  await expect.poll(() => readFileSync(`${path}-wal`).includes("wombatmarker")).toBe(false);
});

test("a log that has grown past its bound is emptied", () => {
  const { db, path } = newStore();
  const [log, size] = [new WriteAheadLog(db, path), statSync(`${path}-wal`).size];
  log.keepShort(size);
  expect(statSync(`${path}-wal`).size).toBe(size);
  log.keepShort(size - 1);
  expect(statSync(`${path}-wal`).size).toBe(0);
});

test("deleted words leave the index although mail keeps coming", () => {
  const { db } = newStore();
  let rows = 0;
  const add = (body) => db.run("INSERT INTO message_index (rowid, body) VALUES (CAST(? AS INTEGER), ?)", ++rows, body);
  db.transaction(() => {
    add("zzmarker");
    while (rows < 200) add(numbered(100, `w${rows}`).join("").replaceAll(" ", "").replaceAll("w", " w"));
  });
  const isKept = () =>
    db.value("SELECT count(*) FROM message_index_data WHERE instr(block, CAST('zmarker' AS BLOB))") > 0;
  db.run("DELETE FROM message_index WHERE rowid = 1");
  expect(isKept()).toBe(true);
  db.transaction(() => beginCompaction(db));
  do add("new mail");
  while (continueCompaction(db, 5) && rows < 400);
  expect([rows < 400, isKept()]).toEqual([true, false]);
  expect(db.value("PRAGMA integrity_check")).toBe("ok");
});
