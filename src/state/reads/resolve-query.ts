import type { MailboxState } from "../../model/mailbox.ts";
import { foldForIndex } from "../../model/words.ts";
import { parseQuery } from "../../query/parse.ts";
import type { QueryNode } from "../../query/syntax.ts";
import { allAccounts } from "../../store/accounts.ts";
import type { Database } from "../../store/database.ts";
import { visibleMailboxes } from "../../store/mailboxes.ts";
import { allOf, type Filter } from "../../store/search/filter.ts";
import { displayPath } from "../mail/mailbox-state.ts";

export type ResolvedQuery = {
  readonly syntax: QueryNode;
  readonly filter: Filter;
  /** The mailboxes that `in:` asks for, or "anywhere". Trash and Junk are searched only if they are among them. */
  readonly named: readonly string[] | "anywhere";
};

const ROLE_ALIASES: Readonly<Record<string, string>> = { spam: "junk", bin: "trash", draft: "drafts" };

/** Looks up the names in a search, within one account or all. A name that fits nothing matches nothing. */
export function resolveQuery(db: Database, accountId: string | null, text: string): ResolvedQuery {
  const named: string[] = [];
  let anywhere = false;
  let mailboxes: Map<string, MailboxState> | undefined;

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
        mailboxes ??= new Map(visibleMailboxes(db, accountId).map((mailbox) => [mailbox.id, mailbox]));
        const ids = mailboxIdsNamed(mailboxes, node.name);
        if (!negated) named.push(...ids);
        return { kind: "mailboxes", ids };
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
function mailboxIdsNamed(mailboxes: Map<string, MailboxState>, typed: string): string[] {
  if (mailboxes.has(typed)) return [typed];
  const name = folded(typed);
  const all = [...mailboxes.values()];
  const isRole = ({ role }: MailboxState): boolean => role === name || role === ROLE_ALIASES[name];
  const exact = all.filter(
    (mailbox) => isRole(mailbox) || folded(displayPath(mailbox, (id) => mailboxes.get(id))) === name,
  );
  return (exact.length > 0 ? exact : all.filter((mailbox) => folded(mailbox.name) === name)).map(({ id }) => id);
}

/** Folding drops symbols, which are all that some names have. */
function folded(name: string): string {
  return name.replace(/[\p{L}\p{M}]+/gu, foldForIndex).toLowerCase();
}
