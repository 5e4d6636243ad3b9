/** All that the API can do. Each call takes the caller's `Grant`, and authorizes whatever its arguments name. */

import type { AccessCalls } from "./access.ts";
import type { AccountCalls } from "./accounts.ts";
import type { AutomationCalls } from "./automation.ts";
import type { CommandCalls } from "./commands.ts";
import type { DaemonCalls } from "./daemon.ts";
import type { MailCalls } from "./mail.ts";
import type { SendingCalls } from "./sending.ts";
import type { SetupCalls } from "./setup.ts";

export type Runtime = AccessCalls &
  AccountCalls &
  AutomationCalls &
  CommandCalls &
  DaemonCalls &
  SendingCalls &
  SetupCalls &
  MailCalls & {
    /** Within `work`, every local read sees the state as of `seq`. */
    consistently<Result>(work: (runtime: Runtime, seq: number) => Promise<Result>): Promise<Result>;
  };
