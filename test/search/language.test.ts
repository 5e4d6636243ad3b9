import { beforeEach, describe, expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { addLibrary, sharedDaemon, subjectsOf } from "./library.ts";

const daemon = sharedDaemon();
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
let account;

// Stored once. Waiting for a command needs a running test.
beforeEach(async () => {
  if (account) return;
  account = await addLibrary(daemon.api, ["Q1 plans"], { name: "Büro" });
  const { entityId } = await account.command("/mailboxes", { name: "Inbox", parentId: account.boxes["Q1 plans"] });
  account.boxes.nested = entityId;
  await account.store(
    {
      subject: "Re: order #12",
      from: "Zoë Müller <a+b@example.org>",
      to: "Ann <ann@shop.test>",
      text: "The final invoice is at https://shop.test/pay?id=7. Don’t wait.",
      date: "2024-01-31T00:00:00Z",
      keywords: ["$seen", "$answered", "Café crème"],
    },
    {
      subject: "report",
      from: "bob@corp.test",
      html: "<p>Invoices for <b>Łó</b>dź</p><script>lurking()</script>",
      headers: { Cc: "Carol <carol@corp.test>", "List-Id": "Staff <staff.corp.test>" },
      attachments: [{ filename: "Übersicht Q3.pdf", content: "0".repeat(20_000) }],
      date: daysAgo(3),
      in: "Q1 plans",
      keywords: ["$flagged"],
    },
    { subject: "trip", text: "明日は東京へ行きます。서울에서 만나요. 北京大学", date: daysAgo(40), in: "nested" },
    { subject: "long", text: `${"filler ".repeat(200_000)}needle`, date: "2023-06-01", keywords: ["$seen"] },
    { subject: "draft", text: "unsent", date: "2022-01-01", in: "drafts", keywords: ["$seen", "$draft"] },
    { subject: "binned", text: "invoice", date: "2021-01-01", in: "trash" },
    { subject: "spam", text: "invoice", date: "2021-01-02", in: "junk" },
    { subject: "kept", text: "twice", date: "2021-01-03", in: ["trash", "archive"], keywords: ["$seen"] },
  );
});

const ORDER = "Re: order #12";

test.each([
  ["invoice", [ORDER]],
  ["INVOICE final", [ORDER]],
  ['"final invoice"', [ORDER]],
  ['"invoice final"', []],
  ["invoice*", ["report", ORDER]],
  ['"final inv"*', [ORDER]],
  ["unsent OR twice", ["draft", "kept"]],
  ["invoice* -final", ["report"]],
  ["-(invoice* OR filler OR unsent)", ["trip", "kept"]],
  ["(unsent OR twice) is:draft", ["draft"]],
  ["needle", ["long"]],
  ["lodz", ["report"]],
  ["lurking", []],
  ["from:zoe", [ORDER]],
  ["from:(muller OR bob)", ["report", ORDER]],
  ["from:ann", []],
  ["to:ann@shop.test", [ORDER]],
  ["cc:carol", ["report"]],
  ["subject:report", ["report"]],
  ["body:report", []],
  ["filename:ubersicht", ["report"]],
  ["q3.pdf", ["report"]],
  ["list:staff.corp.test", ["report"]],
  ["staff", []],
  ["東京", ["trip"]],
  ["京東", []],
  ["서울 大学", ["trip"]],
  [ORDER, [ORDER]],
  ["a+b@example.org", [ORDER]],
  ["https://shop.test/pay?id=7", [ORDER]],
  ["“final invoice” don't", [ORDER]],
  ["in:inbox", [ORDER, "long"]],
  ['in:"q1 plans"', ["report"]],
  ['in:"Q1 plans/Inbox"', ["trip"]],
  ["in:nowhere", []],
  ["invoice in:trash", ["binned"]],
  ["in:spam", ["spam"]],
  ["invoice in:anywhere", [ORDER, "spam", "binned"]],
  ["invoice -in:trash", [ORDER]],
  ['tag:"CAFÉ CRÈME"', [ORDER]],
  ["tag:café", []],
  ["account:buro unsent", ["draft"]],
  ["account:other", []],
  ["has:attachment", ["report"]],
  ["is:unread", ["report", "trip"]],
  ["is:read -in:inbox", ["draft", "kept"]],
  ["is:flagged OR is:answered", ["report", ORDER]],
  ["after:2024-01-31 before:2024-02", [ORDER]],
  ["after:2023 before:2024-01-31", ["long"]],
  ["newer:7d", ["report"]],
  ["older:1m newer:2m", ["trip"]],
  ["larger:20K smaller:1M", ["report"]],
])("%s", async (q, subjects) => {
  expect(await account.find(q)).toEqual(subjects);
});

test("id: and thread: name one message and its conversation", async () => {
  const { id, conversation } = await account.message("trip");
  expect(await account.find(`id:${id}`)).toEqual(["trip"]);
  expect(await account.find(`thread:${conversation.conversationId}`)).toEqual(["trip"]);
});

test("a mailbox filter and an account's plain list reach Trash", async () => {
  expect(await account.find("invoice", { mailboxId: account.boxes.trash })).toEqual(["binned"]);
  expect(subjectsOf(await account.messages())).toContain("binned");
  expect(subjectsOf(await account.messages({ q: "invoice" }))).toEqual([ORDER]);
});

test("a search spans accounts, and states its normalized scope", async () => {
  await (await addLibrary(daemon.api)).store({ subject: "elsewhere", text: "twice" });
  const page = await daemon.api.get("/search", { q: "  twice   is:unread OR twice ", total: true });
  expect(page).toMatchObject({ total: 2, complete: true, nextCursor: null, seq: await daemon.api.seq() });
  expect(page.scope).toMatchObject({ kind: "search", q: "twice is:unread OR twice", sort: "date", order: "desc" });
  expect(subjectsOf(page.items)).toEqual(["elsewhere", "kept"]);
});

test("an attached message is searched, and a signature is no attachment", async () => {
  const other = await addLibrary(daemon.api);
  const attaching = (subject, contentType, content) => ({
    subject,
    attachments: [{ filename: "a", contentType, content }],
  });
  const inner = mail({ subject: "Lease", from: "Zoë <z@x.test>", text: "the boiler" });
  await other.store(
    attaching("forward", "message/rfc822", mail(attaching("between", "message/rfc822", inner))),
    attaching("signed", "application/pgp-signature", "boiler"),
  );
  expect(await other.find("boiler lease zoe between")).toEqual(["forward"]);
  expect(await other.find("from:zoe OR subject:lease")).toEqual([]);
  expect(await other.find("has:attachment")).toEqual(["forward"]);
});

describe("sorting", () => {
  test("ignores case, accents and reply prefixes, and takes a name before an address", async () => {
    const other = await addLibrary(daemon.api);
    await other.store(
      { subject: "Re: Fwd: apple", from: "Émile <z@x.test>" },
      { subject: "Éclair", from: "zed@x.test" },
      { subject: "fig", from: "ann <y@x.test>" },
    );
    expect(await other.find("", { sort: "subject", order: "asc" })).toEqual(["Re: Fwd: apple", "Éclair", "fig"]);
    expect(await other.find("", { sort: "from" })).toEqual(["Éclair", "Re: Fwd: apple", "fig"]);
  });

  test("by relevance puts a subject before a body, whatever their dates, and needs a query", async () => {
    const other = await addLibrary(daemon.api);
    await other.store({ subject: "budget", text: "a", date: "2020" }, { subject: "a", text: "budget", date: "2021" });
    expect(await other.find("budget", { sort: "relevance" })).toEqual(["budget", "a"]);
    expect(await other.find("is:unread", { sort: "relevance" })).toEqual(["a", "budget"]);
    expect(await daemon.api.request("GET", "/search?sort=relevance")).toMatchObject({ status: 400 });
  });
});

test("snippets travel beside the summaries, which stay the same", async () => {
  const query = { accountId: account.id, q: "order OR lodz OR 東京 -final" };
  const { items, snippets } = await daemon.api.get("/search", { ...query, snippets: true });
  expect(await daemon.api.get("/search", query)).toEqual(expect.not.objectContaining({ snippets }));
  expect(items).toEqual((await daemon.api.get("/search", query)).items);
  expect(snippets.map(({ messageId }) => messageId)).toEqual(items.map(({ id }) => id));
  const marked = (segments) => segments.map(({ text, match }) => (match ? `[${text}]` : text)).join("");
  expect(snippets.map(({ subject, body }) => [marked(subject), marked(body)])).toEqual([
    ["report", "Invoices for [Łódź]"],
    ["trip", "明日は[東京]へ行きます。서울에서 만나요. 北京大学"],
    ["Re: [order] #12", "The final invoice is at https://shop.test/pay?id=7. Don’t wait."],
  ]);
});

test("a small message and a large one each give their own snippet, and their bytes unchanged", async () => {
  const other = await addLibrary(daemon.api);
  for (const size of [10, 400_000]) {
    const attachments = [{ filename: "data.bin", content: Buffer.alloc(size, "quince") }];
    const raw = mail({ text: `Żółta quince ${size}`, attachments });
    await other.store({ raw });
    const { items, snippets } = await daemon.api.get("/search", { accountId: other.id, q: `${size}`, snippets: true });
    expect(snippets[0].body.map(({ text }) => text).join("")).toBe(`Żółta quince ${size}`);
    expect(await daemon.api.get(`${other.path}/messages/${items[0].id}/raw`)).toEqual(raw);
  }
});

describe("bad input", () => {
  const answerTo = (q) => daemon.api.request("GET", "/search", { query: { q, snippets: true, total: true } });

  test.each([
    ['a "b', 2],
    ["a (b", 2],
    ["   a   is:purple", 10],
    ["after:01/02/2024", 6],
    ["x".repeat(4097), 4096],
    [Array(101).fill("a").join(" "), 200],
  ])("%#: a mistake is placed in the query as it was sent", async (q, position) => {
    expect(await answerTo(q)).toMatchObject({
      status: 400,
      body: { code: "invalid_query", details: { position, hint: expect.any(String) } },
    });
  });

  test.each([
    "NEAR(a b)",
    "{subject body}: twice",
    "^twice + twice",
    "' OR 1=1; DROP TABLE messages --",
    'tag:"\'"" %_"',
    "in:\"') OR ('\"",
    "twice\u0000 x",
    "∀",
    "list:∀x",
  ])("%s is text, and never SQL or FTS5 syntax", async (q) => {
    const { status, body } = await answerTo(q);
    expect(status).toBe(200);
    expect(subjectsOf(body.items).filter((subject) => !["kept", "elsewhere"].includes(subject))).toEqual([]);
  });

  test("the largest queries that are allowed run", async () => {
    const nested = `${"-(is:read twice OR ".repeat(10)}a${")".repeat(10)}`;
    const negated = `${"-(twice ".repeat(10)}a${")".repeat(10)}`;
    const many = (term, joint) => Array.from({ length: 100 }, (_, index) => term + index).join(joint);
    for (const q of [nested, negated, many("tag:t", " OR "), many("-w", " "), many("tag:t", " "), "a.".repeat(2048)])
      expect(await answerTo(q)).toMatchObject({ status: 200 });
  });
});
