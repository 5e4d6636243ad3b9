// How SQLite runs each kind of query. The benchmark has the times; this keeps a plan from quietly becoming a scan.
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { OWNER } from "../../dist/model/grant.js";
import { scopeFilter } from "../../dist/state/reads/scope-filter.js";
import { Database } from "../../dist/store/database.js";
import { countQuery } from "../../dist/store/search/count.js";
import { hitsQuery } from "../../dist/store/search/evaluate.js";
import { addLibrary, sharedDaemon } from "./library.ts";

const daemon = sharedDaemon();
let db;
let thread;
afterAll(() => db.close());

beforeEach(async () => {
  if (db) return;
  const account = await addLibrary(daemon.api, ["Small"]);
  const letters = Array.from({ length: 1000 }, (_, index) => ({
    text: index === 7 ? "common rare" : "common",
    in: index % 200 === 7 ? "Small" : "inbox",
    keywords: index % 2 === 0 ? ["$seen"] : [],
    inReplyTo: "root@x.test",
  }));
  await account.store(...letters);
  thread = (await account.conversations())[0].conversationId;
  db = Database.openReader(join(daemon.dataDir, "letterd.db"));
});

const filterOf = (q) => scopeFilter(db, OWNER, { q: q.replace("THREAD", thread) }).filter;
const stepsOf = ({ text, values }) => db.all(`EXPLAIN QUERY PLAN ${text}`, ...values);
const outerSteps = (query) => stepsOf(query).flatMap(({ parent, detail }) => (parent === 0 ? detail : []));

const ROW = "SEARCH m USING INTEGER PRIMARY KEY (rowid=?)";
// FTS5 names its constraints: M is the match, and < and > are bounds on the rowid.
const WORDS = /^SCAN message_index VIRTUAL TABLE INDEX \d+:M\d+(><|<>)$/;

test.each([
  ["", "date", "SEARCH m USING INTEGER PRIMARY KEY (rowid>? AND rowid<?)"],
  ["in:inbox", "date", "SEARCH s USING PRIMARY KEY (name=? AND key>? AND key<?)"],
  ["is:unread", "date", "SEARCH s USING PRIMARY KEY (name=? AND key>? AND key<?)"],
  ["thread:THREAD", "date", "messages_by_conversation (conversation_id=? AND rowid>? AND rowid<?)"],
  ["common", "date", WORDS],
  ["-common", "date", WORDS],
  ["common is:unread", "date", WORDS],
  ["rare in:small", "date", WORDS],
  ["common in:small", "date", ROW],
  ["is:unread in:small", "date", ROW],
  ["rare OR in:small", "date", ROW],
  ["larger:1M", "date", ROW],
  ["", "from", "SEARCH m USING INDEX messages_by_from (sort_from<?)"],
  ["in:inbox", "subject", "SEARCH m USING INDEX messages_by_subject (sort_subject<?)"],
  ["common", "size", "SEARCH m USING INDEX messages_by_size (size<?)"],
  ["common", "relevance", /^(CO-ROUTINE|MATERIALIZE) r$/],
])("a later page of '%s' by %s seeks to its rows and sorts none", (q, sort, driver) => {
  const cursor = sort === "relevance" ? undefined : { value: sort === "size" ? 1 : "m", key: 2 ** 52 };
  const steps = outerSteps(hitsQuery(db, filterOf(q), { sort, order: "desc" }, cursor));
  expect(steps[0]).toMatch(driver);
  expect(steps.join("\n")).not.toContain("TEMP B-TREE");
});

test.each([
  ["in:small", ROW],
  ["rare", WORDS],
])("the few hits of '%s' are sorted by themselves", (q, driver) => {
  expect(outerSteps(hitsQuery(db, filterOf(q), { sort: "from", order: "asc" }))[0]).toMatch(driver);
});

test.each([
  ["", "messages"],
  ["common", "messages"],
  ["is:read", "messages"],
  ["in:inbox is:unread", "messages"],
  ["common thread:THREAD", "messages"],
  ["", "conversations"],
  ["common in:inbox", "conversations"],
])("the total of '%s' in %s reads no message's row", (q, unit) => {
  const steps = stepsOf(countQuery(db, filterOf(q), unit)).map(({ detail }) => detail);
  expect(steps.filter((step) => / (m|messages)\b/.test(step) && !step.includes("COVERING INDEX"))).toEqual([]);
});
