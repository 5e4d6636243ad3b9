import { afterAll, afterEach, beforeEach, describe, expect, test } from "vitest";
import { methodError } from "../lab/jmap-front.ts";
import { mail } from "../lab/mail.ts";
import { startRelay } from "../lab/relay.ts";
import { daemonView } from "../providers/server-view.ts";
import { IN_DRAFTS, IN_SENT, KIM, LEE, letter, skipPauses } from "../sending/scene.ts";
import { jmapScenes } from "../support/jmap-scene.ts";

const SUBMIT = /EmailSubmission\/set/;
const relay = await startRelay();
const scene = jmapScenes({ relayPort: relay.port });
afterEach(() => void Object.assign(relay, { arrived: [], onRecipient: undefined }));
afterAll(() => relay.stop());

async function expectEverywhere({ account, onServer }, messages) {
  await expect.poll(onServer, { interval: 100 }).toEqual(messages);
  await account.sync();
  await expect.poll(async () => (await daemonView(account)).messages).toEqual(messages);
}
const recipients = () => relay.arrived.flatMap(({ to }) => to).sort();

test("a reply is sent once, with Bcc in the envelope and the one Sent copy only", async () => {
  const made = await scene({ INBOX: [mail({ subject: "question" })] });
  const { account, other, user } = made;
  const inReplyTo = (await account.message("question")).id;
  const { status, entityId } = await account.command("/send", letter("answer", { bcc: [LEE], inReplyTo }));
  expect([status, relay.arrived]).toMatchObject(["confirmed", [{ from: user.username, to: [KIM.email, LEE.email] }]]);
  expect(String(relay.arrived[0].raw)).not.toContain(LEE.email);
  await expectEverywhere(made, { answer: IN_SENT, question: { folders: ["inbox"], keywords: ["$answered"] } });
  expect(String((await other.contents({ raw: true })).Sent[0].raw)).toContain(`Bcc: ${LEE.email}`);
  expect((await account.message("answer")).id).toBe(entityId);
});

test("a draft keeps its id and one copy through edits and sending", async () => {
  const made = await scene();
  const { api, account } = made;
  const { entityId: draftId } = await account.command("/drafts", letter("first"));
  await account.settled(await api.put(`${account.path}/drafts/${draftId}`, letter("second")));
  await expectEverywhere(made, { second: IN_DRAFTS });
  const { bodyToken } = await account.message("second");
  expect(await account.command("/send", { draftId, bodyToken })).toMatchObject({ status: "confirmed" });
  await expectEverywhere(made, { second: IN_SENT });
  expect([(await account.message("second")).id, recipients()]).toEqual([draftId, [KIM.email]]);
});

test("another client's draft is sent with its attachment", async () => {
  const raw = mail({ subject: "theirs", to: KIM.email, attachments: [{ filename: "a.txt", content: "figures" }] });
  const made = await scene({}, { prepare: ({ other }) => other.append("Drafts", raw, ["\\Draft", "\\Seen"]) });
  const { id: draftId, bodyToken } = await made.account.message("theirs");
  await made.account.command("/send", { draftId, bodyToken });
  expect(relay.arrived.map(({ parsed }) => String(parsed.attachments[0].content))).toEqual(["figures"]);
  expect((await daemonView(made.account)).messages).toEqual({ theirs: IN_SENT });
  await expect.poll(async () => (await made.onServer()).theirs.folders).toEqual(["sent"]);
});

describe("a message is sent once, with one Sent copy,", () => {
  beforeEach(skipPauses);
  const thenAnswer = (reply) => (network) => network.intercept(SUBMIT, (_, forward) => forward().then(() => reply), 1);
  test.each([
    ["the answer is lost", [], (network) => network.cutAfter(SUBMIT)],
    ["it has Bcc and the answer is lost", [LEE], (network) => network.cutAfter(SUBMIT)],
    ["a gateway fails after passing it on", [], thenAnswer({ status: 504 })],
    ["the answer is a redirect", [], thenAnswer({ status: 302, headers: { location: "/jmap/" } })],
    ["the answer to storing it is lost", [LEE], (network) => network.cutAfter(/Email\/import/)],
    ["the server first asks for a pause", [LEE], (network) => network.intercept(SUBMIT, () => ({ status: 429 }), 1)],
    [
      "the server sends it and leaves it in Drafts",
      [],
      (network) => network.intercept(SUBMIT, ({ args: { onSuccessUpdateEmail, ...args } }, forward) => forward(args)),
    ],
  ])("when %s", async (_, bcc, disturb) => {
    const made = await scene();
    disturb(made.network);
    expect(await made.account.command("/send", letter("once", { bcc }))).toMatchObject({ status: "confirmed" });
    await expectEverywhere(made, { once: IN_SENT });
    expect(recipients()).toEqual([KIM, ...bcc].map(({ email }) => email));
  });

  test("when nobody knows: the send is uncertain and a draft, until the user tries again", async () => {
    const made = await scene();
    const { api, account, network, calls } = made;
    network.cutBefore(SUBMIT);
    const { status, clientMutationId } = await account.command("/send", letter("doubt", { bcc: [LEE] }));
    expect([status, calls("EmailSubmission/set").length]).toEqual(["uncertain", 1]);
    await expectEverywhere(made, { doubt: IN_DRAFTS });
    await account.settled(await api.post(`${account.path}/mutations/${clientMutationId}/retry`));
    await expectEverywhere(made, { doubt: IN_SENT });
    expect(recipients()).toEqual([KIM.email, LEE.email]);
  });

  test("when the server names one recipient as invalid, whom the result names too", async () => {
    const made = await scene();
    const notCreated = { send: { type: "invalidRecipients", invalidRecipients: [LEE.email] } };
    const body = JSON.stringify({ methodResponses: [["EmailSubmission/set", { notCreated }, "0"]] });
    made.network.intercept(SUBMIT, () => ({ status: 200, body }), 1);
    const { failures } = await made.account.command("/send", letter("some", { to: [KIM, LEE] }));
    expect([failures.map(({ target }) => target), recipients()]).toEqual([[LEE.email], [KIM.email]]);
    await expectEverywhere(made, { some: IN_SENT });
  });
});

describe("a delivery status", () => {
  const NO = { delivered: "no", smtpReply: "550 5.1.1 No such user" };
  const deliveryStatus = { [KIM.email]: { delivered: "queued", smtpReply: "250 OK" }, [LEE.email]: NO };
  const inAnswer = (network, status) =>
    network.rewrite(SUBMIT, ({ created }) => Object.assign(created.send, { deliveryStatus: status }));
  const onRequest = (network, status) =>
    network.rewrite(/EmailSubmission\/get/, (result) => Object.assign(result, { list: [{ deliveryStatus: status }] }));

  test.each([
    ["in the answer", inAnswer],
    ["on request", onRequest],
  ])("given %s names the refused recipient, and the Sent copy stays", async (_, tell) => {
    const made = await scene();
    tell(made.network, deliveryStatus);
    expect(await made.account.command("/send", letter("some", { bcc: [LEE] }))).toMatchObject({
      status: "confirmed",
      failures: [{ target: LEE.email, error: { message: expect.stringContaining("No such user") } }],
    });
    await expectEverywhere(made, { some: IN_SENT });
    expect([made.calls("EmailSubmission/set").length, made.calls("Email/import").length]).toEqual([1, 2]);
  });

  test.each([
    ["at the first try", () => {}],
    ["after a try that left it on the server", (network) => network.cutAfter(/Email\/import/)],
  ])("that refuses everyone %s fails the send, and leaves one draft", async (_, disturb) => {
    const made = await scene();
    skipPauses();
    disturb(made.network);
    inAnswer(made.network, { [KIM.email]: NO });
    expect(await made.account.command("/send", letter("none"))).toMatchObject({ status: "failed" });
    await expectEverywhere(made, { none: IN_DRAFTS });
  });

  test("that cannot be read leaves the send confirmed", async () => {
    const { account, network } = await scene();
    network.fail(/EmailSubmission\/get/, "forbidden");
    expect(await account.command("/send", letter("sent"))).toMatchObject({ status: "confirmed", failures: [] });
  });
});

describe("a draft whose sending does not go through is one draft", () => {
  test.each([
    [
      "cancelled",
      "it is cancelled while being stored",
      /Email\/import/,
      (forward, cancel) => cancel().then(() => forward()),
    ],
    [
      "cancelled",
      "it is cancelled and the answer to storing it is lost",
      /Email\/import/,
      (forward, cancel) =>
        forward()
          .then(cancel)
          .then(() => null),
    ],
    ["uncertain", "the server gives an error that no standard names", SUBMIT, () => methodError("banana")],
  ])("%s, when %s", async (status, _, method, disturb) => {
    const made = await scene();
    const { api, account, network } = made;
    const { entityId: draftId } = await account.command("/drafts", letter("draft"));
    const { bodyToken } = await account.message("draft");
    const cancel = async () => api.post(`${account.path}/mutations/${(await queued).clientMutationId}/cancel`);
    let disturbed;
    network.intercept(method, (_, forward) => (disturbed = disturb(forward, cancel)), 1);
    const queued = api.post(`${account.path}/send`, { draftId, bodyToken });
    await queued;
    skipPauses();
    expect((await account.settled(await queued)).status).toBe(status);
    await disturbed;
    await expectEverywhere(made, { draft: IN_DRAFTS });
    expect([(await account.message("draft")).id, recipients()]).toEqual([draftId, []]);
  });
});

test("a send waits while the server is away, and fails when it takes all but the upload", async () => {
  const { api, account, network, calls } = await scene();
  skipPauses();
  network.intercept(/upload/, () => ({ status: 500 }));
  const lift = network.intercept(/./, () => ({ status: 502 }));
  const queued = await api.post(`${account.path}/send`, letter("heavy"));
  await expect.poll(() => calls("session").length).toBeGreaterThan(30);
  expect((await api.get(`${account.path}/mutations/${queued.clientMutationId}`)).status).toBe("pending");
  lift();
  expect(await account.settled(queued)).toMatchObject({
    status: "failed",
    error: { message: expect.stringContaining("500") },
  });
  expect([(await account.message("heavy")).id, recipients()]).toEqual([queued.entityId, []]);
});

test("a message that the server's relay refuses is one draft, and never in Sent", async () => {
  const made = await scene();
  let duringAnswer;
  made.network.intercept(SUBMIT, (_, forward) => forward().finally(async () => (duringAnswer = await made.onServer())));
  relay.onRecipient = () => "550 No such user";
  expect(await made.account.command("/send", letter("refused", { bcc: [LEE] }))).toMatchObject({ status: "failed" });
  expect(duringAnswer.refused.folders).not.toContain("sent");
  await expectEverywhere(made, { refused: IN_DRAFTS });
});

test("credentials that may not send leave a draft and say so", async () => {
  const withoutSending = ({ accounts }) => {
    for (const account of Object.values(accounts))
      delete account.accountCapabilities["urn:ietf:params:jmap:submission"];
  };
  const made = await scene({}, { prepare: ({ network }) => network.rewrite(/session/, withoutSending) });
  const { status, error } = await made.account.command("/send", letter("stuck"));
  expect([status, error.message]).toEqual(["failed", expect.stringContaining("scope")]);
  await expectEverywhere(made, { stuck: IN_DRAFTS });
});

test("identities follow the server's, and keep what was changed here", async () => {
  const { api, account, network, user, calls } = await scene();
  const serve = (...list) =>
    network.rewrite(/Identity\/get/, (result) => Object.assign(result, { list })) && account.sync();
  const listed = async () => (await api.get(`${account.path}/identities`)).items;
  const own = { id: "own", email: user.username, name: "Ann", textSignature: "Yours" };
  await serve(own, { id: "alias", email: "sales@lab.test", name: "" }, { id: "any", email: "*@shop.test" });
  const [first, alias, ...others] = await listed();
  expect([first, alias, others]).toMatchObject([
    { name: "Ann", signature: "Yours" },
    { email: "sales@lab.test", name: null },
    [],
  ]);

  network.fail(SUBMIT, "forbidden");
  await account.command("/send", letter("offer", { identityId: alias.id }));
  expect(calls("EmailSubmission/set")[0].args.create.send.identityId).toBe("alias");

  await api.patch(`${account.path}/identities/${first.id}`, { name: "Ann Lee" });
  await serve({ ...own, textSignature: "Regards" });
  expect(await listed()).toEqual([{ ...first, name: "Ann Lee", signature: "Regards" }]);
});
