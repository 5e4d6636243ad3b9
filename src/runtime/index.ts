import type { StateReader } from "../state/index.ts";
import { accessCalls } from "./access.ts";
import { accountCalls } from "./accounts.ts";
import { automationCalls } from "./automation.ts";
import { commandCalls } from "./commands.ts";
import type { Runtime } from "./contract/index.ts";
import { daemonCalls } from "./daemon.ts";
import { mailCalls } from "./mail.ts";
import type { Services } from "./services.ts";
import { setupCalls } from "./setup.ts";

/** Local reads go through `reader`, which `consistently` replaces with one that holds a single state. */
export function createRuntime(services: Services, reader: StateReader = services.state): Runtime {
  return {
    ...accessCalls(services, reader),
    ...accountCalls(services, reader),
    ...automationCalls(services, reader),
    ...commandCalls(services, reader),
    ...daemonCalls(services, reader),
    ...mailCalls(services, reader),
    ...setupCalls(services),
    consistently: (work) =>
      services.state.consistently(async (pinned) => work(createRuntime(services, pinned), await pinned.read.headSeq())),
  };
}
