import type { Provider } from "../providers/provider.ts";
import type { State } from "../state/index.ts";
import type { Parsers } from "./parsers.ts";

/** One account's sync, for as long as one provider lasts. */
export type SyncContext = {
  readonly accountId: string;
  readonly provider: Provider;
  readonly state: State;
  readonly parsers: Parsers;
};
