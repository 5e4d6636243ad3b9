import type { StateReader } from "../state/index.ts";
import type { DaemonCalls } from "./contract/daemon.ts";
import { needing } from "./needing.ts";
import type { Services } from "./services.ts";

export function daemonCalls(
  { state, accounts, feed, backups, retention }: Services,
  { read }: StateReader,
): DaemonCalls {
  return {
    getSettings: needing("manage", () => read.settings()),
    changeSettings: needing("manage", async (_, change) => {
      const settings = await state.write.changeSettings(change);
      accounts.wake();
      await retention.trim();
      return settings;
    }),
    gauges: needing("manage", async (grant) => {
      const { items, seq } = await read.listAccounts(grant, undefined);
      const accountStates = items.map(({ status }) => status.state);
      return {
        seq,
        accountStates,
        openStreams: feed.openStreams,
        pendingMutations: await read.countPendingMutations(),
      };
    }),
    openBackup: needing("manage", (grant) => backups.open(grant)),
    openEvents: (grant, request) => feed.open(grant, request),
  };
}
