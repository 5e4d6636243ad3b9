import type {
  CreatedWebhook,
  NewRule,
  NewWebhook,
  RuleChange,
  RuleState,
  WebhookChange,
  WebhookState,
} from "../../model/automation.ts";
import type { Encoded } from "../../model/encoded.ts";
import type { Grant } from "../../model/grant.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { List, MessagePage, PageRequest } from "../../model/page.ts";

export type AutomationCalls = {
  listRules(grant: Grant): Promise<List<RuleState>>;
  getRule(grant: Grant, id: string): Promise<RuleState>;
  createRule(grant: Grant, fields: NewRule): Promise<RuleState>;
  changeRule(grant: Grant, id: string, change: RuleChange): Promise<RuleState>;
  removeRule(grant: Grant, id: string): Promise<void>;
  previewRule(grant: Grant, id: string, paging: PageRequest): Promise<Encoded<MessagePage>>;
  applyRule(grant: Grant, id: string): Promise<{ accountId: string; mutation: MutationState }[]>;
  listWebhooks(grant: Grant): Promise<List<WebhookState>>;
  getWebhook(grant: Grant, id: string): Promise<WebhookState>;
  createWebhook(grant: Grant, fields: NewWebhook): Promise<CreatedWebhook>;
  changeWebhook(grant: Grant, id: string, change: WebhookChange): Promise<WebhookState>;
  removeWebhook(grant: Grant, id: string): Promise<void>;
  retryWebhook(grant: Grant, id: string): Promise<WebhookState>;
  skipWebhookEvent(grant: Grant, id: string): Promise<WebhookState>;
};
