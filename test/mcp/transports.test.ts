import { Ajv } from "ajv";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bearer, wire } from "../api/wire.ts";
import { cliOf, letterd, newFolder, startLetterd } from "../cli/support.ts";
import { mail } from "../lab/mail.ts";
import { IN_DRAFTS, sendingScenes } from "../sending/scene.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { agentWith, connectAgent, overHttp, overStdio } from "./support.ts";

const scene = sendingScenes();
const LIST = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });

async function listOnWire(daemon, headers, options = { body: LIST }) {
  const sent = { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers };
  const { status, code } = await wire(daemon, "POST", "/mcp", sent, options);
  return code ?? status;
}

test("further requests give the validator no new schema to keep", async () => {
  const { daemon } = await scene();
  const compile = vi.spyOn(Ajv.prototype, "compile");
  onTestFinished(() => compile.mockRestore());
  const schemasAfterASession = async () => {
    await (await agentWith(daemon)).call("search_mail", { query: "ferry" });
    return new Set(compile.mock.calls.map(([schema]) => schema)).size;
  };
  const first = await schemasAfterASession();
  expect(first).toBeGreaterThan(0);
  expect(await schemasAfterASession()).toBe(first);
});

test.each([
  ["stdio", "legacy", "2025"],
  ["stdio", "auto", "2026"],
  ["HTTP", "legacy", "2025"],
  ["HTTP", "auto", "2026"],
])("over %s (%s), an agent finds a message, reads its thread and drafts a reply", async (transport, mode, year) => {
  const { daemon, onServer, relay, read, email } = await scene(async (other) => {
    const question = { subject: "Offsite", messageId: "q@lab.test", text: "Which day suits you?", date: "2026-03-01" };
    const answer = { subject: "Offsite, again", references: "q@lab.test", from: "Zoë <zoe@example.org>" };
    await other.append("Archive", mail(question), [], new Date("2026-03-01"));
    await other.append("INBOX", mail({ ...answer, text: "The ferry runs on Friday.\n\n> Which day suits you?\n" }));
    await other.append("INBOX", mail({ subject: "Unrelated" }));
  });
  const entry =
    transport === "stdio"
      ? overStdio(daemon)
      : overHttp(daemon, (await daemon.mint({ actions: ["read", "draft"] })).token);
  const agent = await connectAgent(entry, mode);
  expect(agent.client.getNegotiatedProtocolVersion()).toMatch(new RegExp(`^${year}`));
  expect(agent.client.getInstructions()).toContain("allows these actions: read, draft.");

  const {
    messages: [found],
    total,
  } = await agent.call("search_mail", { query: "ferry" });
  expect([total, found.mailboxes, found.untrustedExcerpt]).toEqual([1, ["INBOX"], "The ferry runs on Friday."]);
  const thread = await agent.call("read_conversation", { id: found.conversationId });
  expect(thread.messages.map(({ untrustedText }) => untrustedText)).toEqual([
    "Which day suits you?",
    "The ferry runs on Friday.",
  ]);

  const { draftId, draft } = await agent.call("draft_reply", { messageId: found.id, text: "Friday, then." });
  expect(draft).toMatchObject({
    from: { email },
    to: [{ name: "Zoë", email: "zoe@example.org" }],
    conversationId: found.conversationId,
  });
  expect((await read(draftId)).body.text).toMatch(/^Friday, then\.\n\n.*wrote:\n> The ferry/);
  await expect.poll(onServer).toMatchObject({ "Re: Offsite, again": IN_DRAFTS, "Offsite, again": { keywords: [] } });
  expect(relay.arrived).toEqual([]);
});

describe("/mcp", () => {
  test("checks Host, Origin and token in order, before it reads a body", async () => {
    const { daemon } = await scene();
    const { id, token } = await daemon.mint({ actions: ["read"] });
    const early = (headers) => listOnWire(daemon, { "content-length": "99999999", ...headers }, { held: true });
    expect(await early({ host: "foreign.example", origin: "null" })).toBe("host_not_allowed");
    expect(await early({ origin: "https://foreign.example" })).toBe("origin_not_allowed");
    expect(await early({})).toBe("unauthorized");
    expect(await early(bearer(token))).toBe("too_large");
    for (const method of ["GET", "HEAD", "DELETE"]) {
      const statusWith = async (headers) => (await wire(daemon, method, "/mcp", headers)).status;
      expect([await statusWith({}), await statusWith(bearer(token))]).toEqual([401, 405]);
    }
    for (const body of ["", "{", "null", "[]", '{"id":1}'])
      expect([400, "invalid_request"], body).toContain(await listOnWire(daemon, bearer(token), { body }));
    expect(await listOnWire(daemon, bearer(token))).toBe(200);
    await daemon.api.delete(`/tokens/${id}`);
    expect(await listOnWire(daemon, bearer(token))).toBe("unauthorized");
  });

  test("puts what an agent did in the audit log, under its token", async () => {
    const { daemon } = await scene();
    const { id, token } = await daemon.mint({ actions: ["read"] });
    await (await connectAgent(overHttp(daemon, token))).call("search_mail");
    expect(await daemon.api.all("/audit", { tokenId: id })).toMatchObject([{ operationId: "search", status: 200 }]);
  });
});

describe("letterd mcp", () => {
  test("takes LETTERD_TOKEN as it is, and stops working when that is revoked", async () => {
    const { daemon } = await scene();
    const { id, token } = await daemon.mint({ actions: ["read", "tag"] });
    const agent = await connectAgent(overStdio(daemon, token), "legacy");
    expect([agent.names.includes("tag_messages"), agent.names.includes("create_draft")]).toEqual([true, false]);
    await daemon.api.delete(`/tokens/${id}`);
    expect(await agent.refusal("search_mail")).toMatch(/^unauthorized: /);
  });

  test("says so while the daemon is down, goes on when it is back, and ends with its input", async () => {
    const daemon = await startTestDaemon();
    onTestFinished(() => daemon.stop());
    const agent = await connectAgent(overStdio(daemon), "legacy");
    await daemon.restart(async () => expect(await agent.refusal("list_accounts")).toContain("not running"));
    expect(await agent.call("list_accounts")).toEqual({ accounts: [] });
    expect(await startLetterd(["mcp", "--data-dir", daemon.dataDir]).ended).toEqual({
      code: 0,
      stdout: "",
      stderr: "",
    });
  });

  test("never starts with more than was meant", async () => {
    const open = await startTestDaemon({ noAuth: true });
    onTestFinished(() => open.stop());
    const results = await Promise.all([
      letterd(["mcp", "--url", open.url]),
      cliOf(open.dataDir).run(["mcp"], { env: { LETTERD_TOKEN: "" } }),
      cliOf(open.dataDir).run(["mcp"], { env: { LETTERD_TOKEN: "PASTE-TOKEN-HERE" } }),
      cliOf(newFolder()).run(["mcp"]),
    ]);
    expect(results.map(({ code, stdout }) => [code, stdout])).toEqual([
      [4, ""],
      [4, ""],
      [2, ""],
      [3, ""],
    ]);
  });
});
