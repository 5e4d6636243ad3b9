import { ApiError } from "../../model/errors.ts";
import type { JmapConfig } from "../../model/provider-config.ts";
import { localProvider } from "../local/provider.ts";
import type { Provider, ProviderSetup } from "../provider.ts";
import { Http } from "./http.ts";
import { openSession } from "./session.ts";

/** Signs in only. A sync ends at its first step, so nothing reaches the rest. */
export function jmapProvider(config: JmapConfig, setup: ProviderSetup): Provider {
  const http = new Http(config);
  return {
    ...localProvider(setup),
    ready: async () => void (await openSession(http, config.sessionUrl)),
    watch: () => Promise.reject(new ApiError("provider_error", "JMAP accounts can sign in but not yet sync.")),
    close: () => http.close(),
  };
}
