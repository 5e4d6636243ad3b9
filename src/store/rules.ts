import type { RuleState } from "../model/automation.ts";
import type { Grant } from "../model/grant.ts";
import type { Database } from "./database.ts";

/** `author` is the grant under which it acts. */
export type RuleRow = Omit<RuleState, "suspended"> & { readonly author: Grant };

export function allRules(db: Database): RuleRow[] {
  return db.column<string>("SELECT rule FROM rules ORDER BY position").map((json) => JSON.parse(json) as RuleRow);
}

/** A new rule comes last. */
export function putRule(db: Database, rule: RuleRow): void {
  db.run(
    `INSERT INTO rules (id, position, rule) VALUES (?, (SELECT coalesce(max(position), 0) + 1 FROM rules), ?)
     ON CONFLICT DO UPDATE SET rule = excluded.rule`,
    rule.id,
    JSON.stringify(rule),
  );
}

export function orderRules(db: Database, ids: readonly string[]): void {
  for (const [position, id] of ids.entries()) db.run("UPDATE rules SET position = ? WHERE id = ?", position, id);
}

export function deleteRule(db: Database, id: string): void {
  db.run("DELETE FROM rules WHERE id = ?", id);
}
