import { imapProvider } from "./imap/provider.ts";
import { jmapProvider } from "./jmap/provider.ts";
import { localProvider } from "./local/provider.ts";
import type { Provider, ProviderSetup } from "./provider.ts";

export function createProvider(setup: ProviderSetup): Provider {
  const { config } = setup;
  if (config.kind === "jmap") return jmapProvider(config, setup);
  return config.kind === "imap" ? imapProvider(config, setup) : localProvider(setup);
}
