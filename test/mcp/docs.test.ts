import { expect, test } from "vitest";
import { examplesOf, runExamples } from "../cli/examples.ts";
import { newFolder } from "../cli/support.ts";
import { mail } from "../lab/mail.ts";
import { sendingScenes } from "../sending/scene.ts";
import { agentWith, connectAgent, subjectsOf } from "./support.ts";

const scene = sendingScenes();
const blocks = examplesOf("mcp.md", "json");

test("each configuration that mcp.md's commands print connects, with the actions that it says", async () => {
  const { stdout, api } = await runExamples("mcp.md", newFolder());
  const printed = stdout.match(/^\{$.*?^\}$/gms).map((json) => JSON.parse(json));
  const shown = JSON.parse(blocks[0]).mcpServers.letterd;
  expect(printed[0].mcpServers.letterd).toEqual({
    command: process.execPath,
    args: shown.args.map((word) => (word.startsWith("/") ? expect.stringMatching(/^\//) : word)),
  });
  expect(stdout).not.toContain(api.token);
  const entries = printed.map(({ mcpServers, servers }) => (mcpServers ?? servers).letterd);
  const agents = await Promise.all(entries.map((entry) => connectAgent(entry, "legacy")));
  const actions = agents.map(({ client }) => /actions: (.*)\./.exec(client.getInstructions())[1]);
  expect(actions).toEqual(["read, draft", "read, tag, draft, send", "read, draft", "read, draft"]);
  expect(entries.map(({ type }) => type)).toEqual([undefined, undefined, "http", "http"]);
});

test("the session of mcp.md gives what it shows", async () => {
  const date = new Date("2026-12-01T09:30:00Z");
  const invoice = mail({
    subject: "Invoice for December",
    from: "Billing <billing@example.org>",
    to: "Ann <ann@example.org>",
    text: "The invoice is attached.",
    attachments: [{ filename: "invoice.csv", content: "total,120" }],
  });
  const { daemon, account, arrival } = await scene((other) => other.append("INBOX", invoice, [], date));
  const agent = await agentWith(daemon);
  const { id, accountId, conversation } = await account.message("Invoice for December");
  const real = { m_invoice: id, a_work: accountId, c_invoice: conversation.conversationId };
  let result;
  for (const block of blocks.slice(1)) {
    const example = JSON.parse(block, (_, value) => (typeof value === "string" ? (real[value] ?? value) : value));
    if (!example.name) expect(result).toEqual(example);
    else result = await agent.call(example.name, example.arguments);
    real["1798000000000000"] ??= result.cursor;
    if (result.draft) Object.assign(real, { m_reply: result.draftId, b_reply: result.draft.bodyToken });
  }
  expect((await arrival("Re: Invoice for December")).to).toEqual(["billing@example.org"]);
  expect(subjectsOf(result.changes)).toEqual(["Re: Invoice for December", "Invoice for December"]);
  expect(result.changes[1]).toMatchObject({ mailboxes: ["Archive"], tags: ["paid"] });
});
