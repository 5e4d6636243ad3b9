/** Every write that the state proxy offers. Each is atomic, and durable by the time it answers. */
export { recordAudit } from "./access/audit.ts";
export { createToken, revokeToken, tokenRoot } from "./access/tokens.ts";
export { beginRemoval, changeAccount, continueRemoval, createAccount, reportLink } from "./accounts.ts";
export { acceptAppend } from "./commands/append.ts";
export { acceptMailboxCommand } from "./commands/mailbox-commands.ts";
export { acceptMessageCommand } from "./commands/message-commands.ts";
export { forgetOldCommands, trimLog } from "./log/retention.ts";
export { cancelMutation, retryMutation } from "./outbox/control.ts";
export { concludePush, planPush, recordOutcomes } from "./outbox/push.ts";
export { cacheWholeMessage } from "./reads/content.ts";
export { forgetRotatedToken, storeRotatedToken } from "./rotated-tokens.ts";
export { changeSettings } from "./settings.ts";
export { changeSmartMailbox, createSmartMailbox, removeSmartMailbox } from "./smart-mailboxes.ts";
export { recordChanges } from "./sync/changes.ts";
export { ingest } from "./sync/ingest.ts";
export { recordSurvey } from "./sync/survey.ts";
export { completePass, retryFailedCopies, sweep } from "./sync/sweep.ts";
