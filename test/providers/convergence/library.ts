// The replicas of letterd/client, each fed in another way.
import { expect } from "vitest";
import { Replica } from "../../../dist/client/index.js";
import { clientLink } from "../../support/client-link.ts";
import { byId } from "./replicas.ts";

export async function libraryReplicas({ url, api }, accountId, mailboxId) {
  const start = (options) => {
    const link = clientLink(url, api.token);
    return { link, replica: new Replica(link.client, { accountId, ...options }) };
  };
  const whole = {
    live: start({ hold: "accounts" }),
    catchUp: start({ hold: "accounts", resume: "catch-up" }),
    snapshot: start({ hold: "accounts" }),
  };
  const pages = start({ hold: "pages" });
  const all = [...Object.values(whole), pages];
  const query = { accountId, mailboxId, limit: 2 };
  const list = pages.replica.messageList(query);
  list.subscribe(() => {});
  for (const { replica } of all) await expect.poll(() => replica.getSnapshot().status.state).toBe("live");
  whole.catchUp.link.goAway();

  const count = ({ link }, mode) => link.modes().filter((other) => other === mode).length;
  const shownBy = ({ replica }) => {
    const { status, pending, mailboxes } = replica.getSnapshot();
    return { state: status.state, pending, objects: byId([...replica.messages(), ...mailboxes]) };
  };

  return {
    /** Commands that go through it show there before the daemon has them. */
    sender: whole.live.replica,
    /** While the daemon is still at work: broken streams, lost replies, and a snapshot in the midst of writes. */
    disturb() {
      whole.live.link.cut();
      pages.link.cut();
      whole.snapshot.link.expire();
    },
    /** Begins a snapshot while the last commands are being pushed. Gives the check for when all is at rest. */
    prepareCheck() {
      const snapshots = count(whole.snapshot, "snapshot");
      whole.snapshot.link.expire();
      return async (objects) => {
        const catchUps = count(whole.catchUp, "catch-up");
        whole.catchUp.link.requests.open();
        await expect.poll(() => count(whole.catchUp, "catch-up")).toBeGreaterThan(catchUps);
        await expect.poll(() => count(whole.snapshot, "snapshot")).toBeGreaterThan(snapshots);
        for (const [message, one] of Object.entries(whole))
          await expect.poll(() => shownBy(one), { message }).toEqual({ state: "live", pending: [], objects });
        expect([count(whole.live, "snapshot"), count(whole.catchUp, "snapshot")], "one for each type").toEqual([2, 2]);
        const page = Object.entries(byId((await api.get("/search", query)).items));
        await expect.poll(() => Object.entries(byId(list.getSnapshot().items))).toEqual(page);
        whole.catchUp.link.goAway();
      };
    },
    close() {
      for (const { replica } of all) replica.close();
    },
  };
}
