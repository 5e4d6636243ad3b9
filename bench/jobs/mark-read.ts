import assert from "node:assert/strict";
import { otherClient } from "../../test/lab/other-client.ts";
import { tagAll, withImapAccount } from "../events/scene.ts";
import type { Settings, Table } from "../job.ts";
import { median } from "../measure.ts";

const MOST_MESSAGES = 10_000;

export function run({ messages, runs, corpus, scratch }: Settings): Promise<Table> {
  const count = Math.min(messages, MOST_MESSAGES);
  return withImapAccount(scratch, corpus(count), async (scene) => {
    const { client, accountId, server, user, network } = scene;
    const results: number[][] = [];
    while (results.length < runs) {
      await tagAll(scene, { remove: ["$seen"] });
      await client.post("/v1/accounts/{accountId}/sync", { path: { accountId } });
      network.clearSent();
      const { accepted, settled } = await tagAll(scene, { add: ["$seen"] });
      const commands = network.sent().filter((line) => line !== "DONE");
      results.push([accepted, settled, commands.length, commands.filter((line) => / STORE /.test(line)).length]);
      const { INBOX = [] } = await otherClient(server, user).contents();
      assert.equal(INBOX.filter(({ flags }) => flags.includes("\\Seen")).length, count);
    }
    const column = (index: number): number[] => results.map((result) => result[index] ?? Number.NaN);
    const times = [0, 1].map((index) => `${Math.round(median(column(index)))} ms`);
    return {
      title: `Marking ${count.toLocaleString("en")} messages read`,
      columns: ["shown by every read", "settled, as an SSE client hears", "IMAP commands", "of which STORE"],
      rows: [[...times, ...[2, 3].map((index) => String(Math.max(...column(index))))]],
      method:
        `One bulk command against Dovecot on loopback; the median time and the highest count of ${runs} runs. Commands ` +
        "are counted on all of the daemon's connections until the settlement. Another client checked every flag.",
    };
  });
}
