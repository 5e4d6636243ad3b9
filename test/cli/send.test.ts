import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { sendingScenes } from "../sending/scene.ts";
import { cliOf, newFolder } from "./support.ts";

const sendingScene = sendingScenes();

async function newScene(prepare) {
  const scene = await sendingScene(prepare);
  return { ...scene, cli: cliOf(scene.daemon.dataDir) };
}

const TO_KIM = ["send", "--to", "kim@example.org"];

test("sends standard input with attachments, and once however often its key is repeated", async () => {
  const { cli, relay, api, path } = await newScene();
  await api.post(`${path}/identities`, { email: "desk@lab.test", name: "Desk" });
  const file = join(newFolder(), "März.pdf");
  writeFileSync(file, "%PDF\0");
  const recipients = ["--to", '"Lee, Kim" <kim@example.org>; bo@example.org', "--bcc", "hidden@example.org"];
  const args = [
    "send",
    ...recipients,
    "--from",
    "Desk@lab.test",
    "--subject",
    "Grüße",
    "--attach",
    file,
    "--key",
    "report/1",
  ];
  const sent = await cli.ok(args, { input: "\ufeffHallo\r\n.\r\nEnde\r\n" });
  expect(sent.stdout).toMatch(/^Sent as m_\w+\.\n$/);
  expect(await cli.ok(args, { input: "\ufeffHallo\r\n.\r\nEnde\r\n" })).toEqual(sent);
  expect(relay.arrived).toMatchObject([
    {
      to: ["kim@example.org", "bo@example.org", "hidden@example.org"],
      parsed: {
        subject: "Grüße",
        text: "Hallo\n.\nEnde\n",
        from: { value: [{ name: "Desk" }] },
        to: { value: [{ name: "Lee, Kim" }, {}] },
        attachments: [{ filename: "März.pdf", contentType: "application/pdf", content: Buffer.from("%PDF\0") }],
      },
    },
  ]);
});

test("sends nothing where the input is doubtful", async () => {
  const { cli, api, path } = await newScene();
  await cli.refuses(
    [TO_KIM, 2, "held no text"],
    [TO_KIM, 2, "not UTF-8", { input: Buffer.from("Grüße", "latin1") }],
    [["send", "--text", "Hi"], 2, "--to"],
    [["send", "--to", "kim@example.org bo@example.org", "--text", "Hi"], 2, "commas"],
    [["send", "--to", "kim", "--text", "Hi"], 2, "whole addresses"],
    [[...TO_KIM, "--text", "Hi", "--attach", "absent"], 2, "absent"],
    [[...TO_KIM, "--text", "Hi", "--from", "other@example.org"], 5, "no identity"],
    [[...TO_KIM, "--text", "Hi", "--at", "01/02/2031"], 2, "Give a span"],
  );
  expect((await api.get(`${path}/mutations`)).items).toEqual([]);
});

test("a reply joins the thread, and a forward keeps the HTML and the attachments", async () => {
  const original = {
    subject: "Plan",
    messageId: "plan@x",
    to: "bo@example.org",
    html: "<b>Map</b>",
    attachments: [{ filename: "map.txt", content: "x" }],
  };
  const { cli, account, arrival } = await newScene((other) => other.append("INBOX", mail(original)));
  const { id } = await account.message("Plan");
  await cli.ok(["reply", id, "--all", "--cc", "lee@example.net"], { input: "Agreed.\n" });
  expect(await arrival("Re: Plan")).toMatchObject({
    to: ["sender@example.org", "bo@example.org", "lee@example.net"],
    parsed: { inReplyTo: "<plan@x>", text: expect.stringMatching(/^Agreed.\n\nOn .* wrote:\n> Map/), attachments: [] },
  });
  await cli.ok(["forward", id, "--to", "kim@example.org", "--text", "1 <i> 2"]);
  expect((await arrival("Fwd: Plan")).parsed).toMatchObject({
    html: expect.stringMatching(/1 &lt;i> 2.*<b>Map<\/b>/s),
    attachments: [{ filename: "map.txt" }],
  });
});

test("a draft goes only as it was shown", async () => {
  const { cli, relay, edit, arrival } = await newScene();
  const { entityId: id } = await cli.json([...TO_KIM, "--subject", "Offer", "--text", "Ten euros", "--save"]);
  const review = async (meanwhile) => {
    const terminal = await cli.onTerminal(["send", "--draft", id]);
    await terminal.shows("Go ahead?");
    await meanwhile();
    await terminal.answer("Go ahead?", "y");
    return terminal.ended;
  };
  const changed = { to: [{ email: "lee@example.net" }], subject: "Offer", text: "A million" };
  expect(await review(() => edit(id, changed))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Ten euros"),
  });
  expect(relay.arrived).toEqual([]);
  expect(await review(() => {})).toMatchObject({ code: 0, stdout: expect.stringContaining("A million") });
  expect((await arrival("Offer")).to).toEqual(["lee@example.net"]);
});

test("the exit code tells scheduled, refused and uncertain mail apart", async () => {
  const { cli, relay, smtp, read } = await newScene();
  const later = await cli.json([...TO_KIM, "--text", "Later", "--at", "2031-05-20 09:00"], {
    env: { TZ: "Europe/Berlin" },
  });
  expect((await cli.ok(["outbox", "list"])).stdout).toContain("Due at 2031-05-20T07:00:00.000Z");
  await cli.ok(["outbox", "cancel", later.clientMutationId]);
  expect((await read(later.entityId)).keywords).toContain("$draft");

  relay.onRecipient = (address) => (address.startsWith("kim") ? "550 No such user" : undefined);
  await cli.refuses([[...TO_KIM, "--text", "Hi"], 6, "kept in Drafts"]);
  await cli.refuses([[...TO_KIM, "--cc", "lee@example.net", "--text", "Hi"], 7, "kim@example.org: "]);
  relay.onRecipient = undefined;
  relay.onMessage = () => void smtp.cut();
  await cli.refuses([[...TO_KIM, "--text", "Cut", "--key", "cut"], 8, "not known"]);
  await cli.refuses([["outbox", "retry", "cut"], 2, "twice"], [["doctor"], 1, ""]);
});
