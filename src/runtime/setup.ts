import { discover } from "../accounts/discovery/discover.ts";
import type { SetupCalls } from "./contract/setup.ts";
import { needing } from "./needing.ts";
import type { Services } from "./services.ts";

export function setupCalls({ network, signIns }: Services): SetupCalls {
  return {
    discover: needing("manage", (_, email: string) => discover(network, email)),
    startSignIn: (grant, request, host) => signIns.start(grant, request, host),
    getSignIn: async (grant, signInId) => signIns.get(grant, signInId),
    cancelSignIn: async (grant, signInId) => signIns.cancel(grant, signInId),
    completeSignIn: (query) => signIns.complete(query),
  };
}
