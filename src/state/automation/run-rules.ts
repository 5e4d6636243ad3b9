/**
 * - Rules run in the transaction that stores an arrival, so a crash can neither skip a run nor repeat one.
 * - Only an arrival starts them, and nothing that they do is an arrival, so they cannot loop.
 * - Every rule sees the message as it arrived. All that match tag it; the first that moves it has its way.
 */
import { ApiError, toErrorBody } from "../../model/errors.ts";
import type { Grant } from "../../model/grant.ts";
import type { MutationState } from "../../model/mutation.ts";
import { allAccounts } from "../../store/accounts.ts";
import type { Database } from "../../store/database.ts";
import { allRules, putRule, type RuleRow } from "../../store/rules.ts";
import { hasMatch } from "../../store/search/evaluate.ts";
import { allOf, type Filter } from "../../store/search/filter.ts";
import { matchingMessages } from "../commands/selection.ts";
import { flushIndex } from "../mail/text-index.ts";
import { scopeFilter } from "../reads/scope-filter.ts";
import type { Transaction } from "../transaction.ts";
import { requireAuthority, suspensionOf } from "./author.ts";
import { checkActions, commandsOf, issueCommand } from "./rule-actions.ts";
import { openRule } from "./rules.ts";

export function runRules(tx: Transaction, accountId: string, arrivals: readonly string[]): void {
  if (arrivals.length === 0) return;
  const rules = allRules(tx.db).filter(
    (rule) => rule.enabled && (rule.accountId ?? accountId) === accountId && suspensionOf(tx.db, rule.author) === null,
  );
  if (rules.length > 0) flushIndex(tx);
  const matched = rules.map((rule) => {
    const filter = filterOf(tx.db, rule, accountId);
    return { rule, ids: arrivals.filter((id) => hasMatch(tx.db, allOf({ kind: "message", id }, filter))) };
  });
  const moved = new Set<string>();
  for (const { rule, ids } of matched.filter(({ ids }) => ids.length > 0)) {
    const commands = attempt(() => commandsOf(tx.db, rule.author, accountId, rule.actions));
    const error = commands instanceof ApiError ? toErrorBody(commands) : null;
    putRule(tx.db, { ...rule, matches: rule.matches + ids.length, lastMatchAt: new Date(tx.now).toISOString(), error });
    for (const command of commands instanceof ApiError ? [] : commands) {
      const targets = command.kind === "move" ? ids.filter((id) => !moved.has(id) && moved.add(id)) : ids;
      if (targets.length > 0) issueCommand(tx, rule, accountId, command, targets);
    }
  }
}

/** Runs a rule on one account's existing mail, as the caller. */
export function applyRule(tx: Transaction, grant: Grant, id: string, accountId: string): MutationState[] {
  const rule = { ...openRule(tx.db, id), author: grant };
  const ids = matchingMessages(tx.db, filterOf(tx.db, rule, accountId)).map((message) => message.id);
  const commands = ids.length > 0 ? commandsOf(tx.db, grant, accountId, rule.actions) : [];
  return commands.map((command) => issueCommand(tx, rule, accountId, command, ids));
}

/** The accounts with mail that the rule matches, each checked, so that a refusal comes before any change. */
export function accountsToApplyRule(db: Database, grant: Grant, id: string): string[] {
  requireAuthority(grant, ["read"], "Applying a rule");
  const rule = { ...openRule(db, id), author: grant };
  checkActions(db, grant, rule.accountId, rule.actions);
  const accountIds = allAccounts(db)
    .filter((account) => !account.removing && account.id === (rule.accountId ?? account.id))
    .map((account) => account.id)
    .filter((accountId) => hasMatch(db, filterOf(db, rule, accountId)));
  for (const accountId of accountIds) commandsOf(db, grant, accountId, rule.actions);
  return accountIds;
}

function filterOf(db: Database, { author, query }: RuleRow, accountId: string): Filter {
  return scopeFilter(db, author, { accountId, q: query }).filter;
}

function attempt<Result>(work: () => Result): Result | ApiError {
  try {
    return work();
  } catch (error) {
    if (error instanceof ApiError) return error;
    throw error;
  }
}
