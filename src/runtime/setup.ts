import { discover } from "../accounts/discovery/discover.ts";
import type { SetupCalls } from "./contract/setup.ts";
import { needing } from "./needing.ts";
import { addSampleAccount } from "./sample-account.ts";
import type { Services } from "./services.ts";

export function setupCalls(services: Services): SetupCalls {
  const { network, signIns } = services;
  return {
    addSampleAccount: (grant) => addSampleAccount(services, grant),
    discover: needing("manage", (_, email: string) => discover(network, email)),
    startSignIn: (grant, request, host) => signIns.start(grant, request, host),
    getSignIn: async (grant, signInId) => signIns.get(grant, signInId),
    cancelSignIn: async (grant, signInId) => signIns.cancel(grant, signInId),
    completeSignIn: (query) => signIns.complete(query),
  };
}
