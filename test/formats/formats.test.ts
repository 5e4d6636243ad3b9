import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { newFolder } from "../cli/support.ts";
import { expectSoundDatabase } from "../faults/support.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { fixtureFiles, SECRET_KEY } from "./fixture.ts";

const ADVICE = "The schema has changed. Add a migration or, if its format was never released, run `npm run fixture`";

/** The version, and the names of all tables, columns, indexes and triggers. */
function formatOf({ dataDir }) {
  const db = new Sqlite(join(dataDir, "letterd.db"), { readonly: true });
  const sql = `SELECT s.name || coalesce('.' || c.name, '') FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c
    WHERE s.name NOT LIKE 'sqlite_%' ORDER BY 1`;
  const format = { version: db.pragma("user_version", { simple: true }), names: db.prepare(sql).pluck().all() };
  db.close();
  return format;
}

test("a database of every format opens, comes to the current schema, and gives the answers that it gave then", async () => {
  const fresh = await startTestDaemon();
  const current = formatOf(fresh);
  await fresh.stop();
  expect(current.version).toBeGreaterThan(0);

  for (let version = 1; version <= current.version; version++) {
    const { database, answers } = fixtureFiles(version);
    const dataDir = newFolder();
    writeFileSync(join(dataDir, "letterd.db"), gunzipSync(readFileSync(database)));
    // Without this file the daemon would replace every token.
    writeFileSync(join(dataDir, "admin-token"), "");
    const daemon = await startTestDaemon({ dataDir, secretKey: SECRET_KEY }).catch((cause) => {
      throw new Error(ADVICE, { cause });
    });
    onTestFinished(daemon.stop);
    expect(formatOf(daemon), ADVICE).toEqual(current);
    for (const line of readFileSync(answers, "utf8").trim().split("\n")) {
      const [path, answer] = JSON.parse(line);
      expect(await daemon.api.get(path), path).toMatchObject(answer);
    }
    expectSoundDatabase(dataDir);
  }
});
