import { requireAction } from "../model/grant.ts";
import type { StateReader } from "../state/index.ts";
import type { AutomationCalls } from "./contract/automation.ts";
import { needing } from "./needing.ts";
import type { Services } from "./services.ts";

export function automationCalls({ state, accounts, webhooks }: Services, { read, scan }: StateReader): AutomationCalls {
  const { write } = state;
  const thenHurry = <Result>(id: string, work: Promise<Result>): Promise<Result> =>
    work.then((result) => {
      webhooks.hurry(id);
      return result;
    });
  return {
    listRules: needing("manage", () => read.listRules()),
    getRule: needing("manage", (_, id) => read.readRule(id)),
    createRule: needing("manage", write.createRule),
    changeRule: needing("manage", write.changeRule),
    removeRule: needing("manage", (_, id) => write.removeRule(id)),
    previewRule: needing("manage", async (grant, id, paging) => {
      requireAction(grant, "read", "Previewing a rule");
      const { query, accountId } = await read.readRule(id);
      return scan.messagePage(grant, "search", { ...paging, q: query, accountId: accountId ?? undefined });
    }),
    applyRule: async (grant, id) => {
      const issued: Awaited<ReturnType<AutomationCalls["applyRule"]>> = [];
      for (const accountId of await scan.accountsToApplyRule(grant, id)) {
        for (const mutation of await write.applyRule(grant, id, accountId)) issued.push({ accountId, mutation });
        accounts.wake(accountId);
      }
      return issued;
    },
    listWebhooks: needing("manage", () => read.listWebhooks()),
    getWebhook: needing("manage", (_, id) => read.readWebhook(id)),
    createWebhook: (grant, fields) => webhooks.create(grant, fields),
    changeWebhook: needing("manage", (grant, id, change) => thenHurry(id, write.changeWebhook(grant, id, change))),
    removeWebhook: needing("manage", (_, id) => thenHurry(id, write.removeWebhook(id))),
    retryWebhook: needing("manage", (_, id) => thenHurry(id, read.readWebhook(id))),
    skipWebhookEvent: needing("manage", (_, id) => thenHurry(id, write.skipFailedDelivery(id))),
  };
}
