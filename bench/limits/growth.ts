// Below the limits: what ten and a hundred times the usual size cost.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { mail } from "../../test/lab/mail.ts";
import type { Settings, Table } from "../job.ts";
import { median } from "../measure.ts";
import { type Desk, milliseconds, openEveryWay, withDesk } from "./desk.ts";
import { SHAPES, times } from "./shapes.ts";

const FACTORS = [1, 10, 100];
const STOCK = 5000;

/** `prepare` builds the input, and gives the step that is timed. */
type Case = readonly [name: string, usual: number, prepare: (size: number) => () => Promise<unknown>];

function mailCases(desk: Desk): Case[] {
  const shapes: [string, number, (size: number) => Buffer][] = [
    ["plain text, KB", 20, SHAPES.text],
    ["text on one line, KB", 20, SHAPES.oneLine],
    ["Japanese text, KB", 20, SHAPES.japanese],
    ["quoted-printable flowed text, KB", 20, SHAPES.quotedPrintable],
    ["HTML, KB", 20, SHAPES.html],
    ["style rules, each with an element", 50, SHAPES.styleRules],
    ["quoted levels in text", 10, SHAPES.quotedText],
    ["quoted levels in HTML", 10, SHAPES.quotedHtml],
    ["headers", 100, SHAPES.headers],
    ["words in the subject", 10, SHAPES.subject],
    ["recipients", 50, SHAPES.recipients],
    ["References", 20, SHAPES.references],
    ["parts", 10, SHAPES.parts],
    ["MIME depth", 1, SHAPES.depth],
    ["an attachment, KB", 100, SHAPES.attachment],
  ];
  return shapes.map(([name, usual, shape]) => [
    `mail: ${name}`,
    usual,
    (size) => {
      const raw = shape(size);
      return async () => openEveryWay(desk, await desk.append(raw));
    },
  ]);
}

function requestCases(desk: Desk, ids: readonly string[]): Case[] {
  const { daemon, account } = desk;
  const settle = async (path: string, body: object): Promise<void> => {
    type Mutation = { clientMutationId: string; status: string };
    let mutation = await daemon.api<Mutation>("POST", account + path, body);
    for (; mutation.status === "pending"; await sleep(2))
      mutation = await daemon.api<Mutation>("GET", `${account}/mutations/${mutation.clientMutationId}`);
    assert.equal(mutation.status, "confirmed");
  };
  const draft = (body: object) => () => settle("/drafts", body);
  const search = (q: string) => () => daemon.api("GET", `/search?total=true&q=${encodeURIComponent(q)}`);
  const file = { filename: "a.txt", contentType: "text/plain", base64: "VGV4dC4=" };
  return [
    ["search: words joined by OR", 1, (size) => search(times(size, (term) => `stock${term}`).join(" OR "))],
    ["search: excluded words", 1, (size) => search(times(size, (term) => `-stock${term}`).join(" "))],
    [
      "search: mixed operators",
      1,
      (size) => search(times(size, (term) => (term % 2 ? `larger:${term}M` : `subject:stock${term}`)).join(" OR ")),
    ],
    ["search: words in a phrase", 4, (size) => search(`"${times(size, () => "text").join(" ")}"`)],
    ["page: rows", 5, (size) => () => daemon.api("GET", `/search?limit=${size}&q=from:stock`)],
    [
      "bulk command: ids",
      STOCK / 100,
      (size) => () => settle("/bulk/keywords", { messageIds: ids.slice(0, size), add: [randomUUID()] }),
    ],
    [
      "command: keywords",
      1,
      (size) => () => settle(`/messages/${ids[size]}/keywords`, { add: times(size, () => randomUUID()) }),
    ],
    ["append: messages", 20, (size) => () => appendBatch(desk, size)],
    ["draft: recipients", 10, (size) => draft({ to: times(size, (index) => ({ email: `p${index}@example.org` })) })],
    ["draft: attachments", 5, (size) => draft({ attachments: times(size, () => file) })],
    [
      "draft: HTML, KB",
      20,
      (size) => draft({ html: "<p>Un café, s’il vous plaît, et un croissant.</p>\n".repeat(size * 19) }),
    ],
  ];
}

async function appendBatch({ request, inbox }: Desk, count: number): Promise<string[]> {
  const line = (index: number): string =>
    JSON.stringify({ base64: mail({ from: "stock@example.org", subject: `stock${index % 100}` }).toString("base64") });
  const { status, bytes } = await request("POST", inbox, times(count, line).join("\n"), "application/x-ndjson");
  assert.equal(status, 202);
  return JSON.parse(String(bytes)).messages.map(({ id }: { id: string }) => id);
}

export function growth({ runs, scratch }: Settings): Promise<Table> {
  return withDesk(scratch, async (desk) => {
    const ids: string[] = [];
    while (ids.length < STOCK) ids.push(...(await appendBatch(desk, 1000)));
    const rows: string[][] = [];
    for (const [name, usual, prepare] of [...mailCases(desk), ...requestCases(desk, ids)]) {
      await prepare(usual)();
      const costs: number[] = [];
      for (const factor of FACTORS) {
        const samples: number[] = [];
        while (samples.length < runs) samples.push(await milliseconds(prepare(usual * factor)));
        costs.push(median(samples));
      }
      const [, tenfold = 0, hundredfold = 0] = costs;
      rows.push([
        name,
        `${usual}`,
        ...costs.map((cost) => `${cost.toFixed(0)} ms`),
        (hundredfold / tenfold).toFixed(1),
      ]);
    }
    return {
      title: "Cost below the limits",
      columns: ["what grows", "usual size", "at that", "at 10 times", "at 100 times", "last step (10 is linear)"],
      rows,
      method:
        `Medians of ${runs} runs over HTTP, on a local account of ${STOCK} messages and more. Mail is appended, opened, ` +
        "read as a program would and answered. A command or a draft is timed until it has settled.",
    };
  });
}
