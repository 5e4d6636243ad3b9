import { useSyncExternalStore } from "react";
import { createClient, Replica, type ReplicaState } from "../../src/client/index.ts";
import { token } from "./session.ts";

export const client = createClient({ url: location.origin, token });
export const replica = new Replica(client, { resume: "catch-up" });

/** One field of the replica's state, such as `accounts`. The component renders again only when that changes. */
export function useReplica<Field extends keyof ReplicaState>(field: Field): ReplicaState[Field] {
  return useSyncExternalStore(replica.subscribe, () => replica.getSnapshot()[field]);
}

let isOffline = false;
// Each attempt to reconnect passes through other states, and only one that succeeds ends being offline.
replica.subscribe(() => {
  const { state } = replica.getSnapshot().status;
  if (state === "offline" || state === "live") isOffline = state === "offline";
});

export function useIsOffline(): boolean {
  return useSyncExternalStore(replica.subscribe, () => isOffline);
}
