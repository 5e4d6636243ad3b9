import type { MailboxState } from "../../model/mailbox.ts";
import { foldForIndex } from "../../model/words.ts";
import { parseQuery } from "../../query/parse.ts";
import type { QueryNode } from "../../query/syntax.ts";
import { allAccounts } from "../../store/accounts.ts";
import type { Database } from "../../store/database.ts";
import { getMailbox, mailboxCandidates } from "../../store/mailboxes.ts";
import { allOf, type Filter } from "../../store/search/filter.ts";
import { displayPath, isBin } from "../mail/mailbox-state.ts";

export type ResolvedQuery = {
  readonly syntax: QueryNode;
  readonly filter: Filter;
  /** The Trash and Junk mailboxes that `in:` asks for, or "anywhere". No others are searched. */
  readonly named: readonly string[] | "anywhere";
};

const ROLE_ALIASES = new Map(Object.entries({ spam: "junk", bin: "trash", draft: "drafts" }));

/** Looks up the names in a search, within one account or all. A name that fits nothing matches nothing. */
export function resolveQuery(db: Database, accountId: string | null, text: string): ResolvedQuery {
  const named: string[] = [];
  let anywhere = false;

  const resolve = (node: QueryNode, negated: boolean): Filter => {
    switch (node.kind) {
      case "and":
      case "or":
        return { kind: node.kind, children: node.children.map((child) => resolve(child, negated)) };
      case "not":
        return { kind: "not", child: resolve(node.child, !negated) };
      case "anywhere":
        anywhere ||= !negated;
        return allOf();
      case "mailbox": {
        const mailboxes = mailboxesNamed(db, accountId, node.name);
        if (!negated) named.push(...mailboxes.filter(({ role }) => isBin(role)).map(({ id }) => id));
        return { kind: "mailboxes", ids: mailboxes.map(({ id }) => id) };
      }
      case "account": {
        const accounts = allAccounts(db).filter(
          ({ id, name, email }) => id === node.name || [name, email].map(folded).includes(folded(node.name)),
        );
        return { kind: "accounts", ids: accounts.map(({ id }) => id) };
      }
      default:
        return node;
    }
  };

  const syntax = parseQuery(text, Date.now());
  const filter = resolve(syntax, false);
  return { syntax, filter, named: anywhere ? "anywhere" : named };
}

/** A role or a whole path wins over the bare name of a nested mailbox, so `in:inbox` does not take in `Old/Inbox`. */
function mailboxesNamed(db: Database, accountId: string | null, typed: string): MailboxState[] {
  const name = folded(typed);
  const role = ROLE_ALIASES.get(name) ?? name;
  const candidates = mailboxCandidates(db, accountId, { id: typed, role, path: name });
  const pathOf = (mailbox: MailboxState): string => displayPath(mailbox, (id) => getMailbox(db, id)?.state);
  const choices = [
    candidates.filter(({ id }) => id === typed),
    candidates.filter((mailbox) => mailbox.role === role || folded(pathOf(mailbox)) === name),
    candidates.filter((mailbox) => folded(mailbox.name) === name),
  ];
  return choices.find((found) => found.length > 0) ?? [];
}

/** Folding drops symbols, which are all that some names have. */
function folded(name: string): string {
  return name.replace(/[\p{L}\p{M}]+/gu, foldForIndex).toLowerCase();
}
