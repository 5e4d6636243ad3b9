import type { NewRule, RuleChange, RuleState } from "../../model/automation.ts";
import { ApiError, notFound } from "../../model/errors.ts";
import type { Grant } from "../../model/grant.ts";
import type { List } from "../../model/page.ts";
import { parseQuery } from "../../query/parse.ts";
import type { Database } from "../../store/database.ts";
import { headSeq } from "../../store/events.ts";
import { allRules, deleteRule, orderRules, putRule, type RuleRow } from "../../store/rules.ts";
import { openAccount, openMailbox } from "../scope.ts";
import type { Transaction } from "../transaction.ts";
import { requireAuthority, suspensionOf, takesOver } from "./author.ts";
import { checkActions, isRole } from "./rule-actions.ts";

const MAX_RULES = 500;

export function listRules(db: Database): List<RuleState> {
  return { items: allRules(db).map((rule) => ruleState(db, rule)), seq: headSeq(db) };
}

export function readRule(db: Database, id: string): RuleState {
  return ruleState(db, openRule(db, id));
}

export function createRule(tx: Transaction, grant: Grant, fields: NewRule): RuleState {
  if (allRules(tx.db).length >= MAX_RULES)
    throw new ApiError("conflict", `There can be at most ${MAX_RULES} rules. Delete one first.`);
  const fresh = { id: tx.newId("r"), accountId: null, enabled: true, matches: 0, lastMatchAt: null };
  return save(tx.db, authored(tx, grant, { ...fresh, ...fields }));
}

export function changeRule(tx: Transaction, grant: Grant, id: string, { position, ...change }: RuleChange): RuleState {
  const rule = { ...openRule(tx.db, id), ...change };
  if (position !== undefined) {
    const others = allRules(tx.db).flatMap((other) => (other.id === id ? [] : other.id));
    orderRules(tx.db, others.toSpliced(position, 0, id));
  }
  return save(tx.db, takesOver(change) ? authored(tx, grant, rule) : rule);
}

export function removeRule(tx: Transaction, id: string): void {
  deleteRule(tx.db, openRule(tx.db, id).id);
}

export function openRule(db: Database, id: string): RuleRow {
  const rule = allRules(db).find((candidate) => candidate.id === id);
  if (!rule) throw notFound("rule");
  return rule;
}

/** Checks the rule as `grant`'s own. A rule that moves to one mailbox is for that mailbox's account. */
function authored({ db, now }: Transaction, grant: Grant, rule: Omit<RuleRow, "author" | "error">): RuleRow {
  requireAuthority(grant, ["read"], "A rule");
  parseQuery(rule.query, now);
  if (rule.accountId !== null) openAccount(db, grant, rule.accountId);
  const { moveTo } = rule.actions;
  const accountId =
    moveTo === undefined || isRole(moveTo) ? rule.accountId : openMailbox(db, rule.accountId, moveTo).accountId;
  checkActions(db, grant, accountId, rule.actions);
  return { ...rule, accountId, author: grant, error: null };
}

function save(db: Database, rule: RuleRow): RuleState {
  putRule(db, rule);
  return ruleState(db, rule);
}

function ruleState(db: Database, { author, ...rule }: RuleRow): RuleState {
  return { ...rule, suspended: suspensionOf(db, author) };
}
