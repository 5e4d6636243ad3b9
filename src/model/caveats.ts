import { ApiError } from "./errors.ts";
import { ACTIONS, type Action, type Scope, UNLIMITED } from "./grant.ts";
import type { Caveats } from "./token.ts";

const FORMS: Record<keyof Caveats, string> = {
  actions: `a list drawn from ${ACTIONS.join(", ")}`,
  accountId: "an id",
  mailboxId: "an id",
  messageId: "an id",
  query: "a search that is not blank",
  recipients: "a list of addresses and domains, such as me@example.org or @example.org",
  expiresAt: "an RFC 3339 instant, such as 2030-01-31T18:00:00Z",
};

/** A caveat is `name = value`, with the value in JSON. */
export function encodeCaveats(caveats: Caveats): string[] {
  return Object.entries(caveats)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const caveat = `${name} = ${JSON.stringify(value)}`;
      if (narrow(UNLIMITED, caveat) !== null) return caveat;
      const fault = Object.hasOwn(FORMS, name) ? `must be ${FORMS[name as keyof Caveats]}` : "does not exist";
      throw new ApiError("invalid_request", `The caveat "${name}" ${fault}.`, { field: name });
    });
}

/** Caveats whose intersection is this scope. */
export function caveatsOf({
  actions,
  accountId,
  mailboxId,
  messageId,
  queries,
  recipients,
  expiresAt,
}: Scope): string[] {
  const single = encodeCaveats({
    actions: actions.length === ACTIONS.length ? undefined : [...actions],
    accountId: accountId ?? undefined,
    mailboxId: mailboxId ?? undefined,
    messageId: messageId ?? undefined,
    recipients: recipients ? [...recipients] : undefined,
    expiresAt: expiresAt === null ? undefined : new Date(expiresAt).toISOString(),
  });
  return [...single, ...queries.flatMap((query) => encodeCaveats({ query }))];
}

/** The intersection of the caveats. One that is unknown, malformed or contradicts another leaves no action. */
export function scopeOf(caveats: readonly string[]): Scope {
  let scope = UNLIMITED;
  for (const caveat of caveats) scope = narrow(scope, caveat) ?? { ...scope, actions: [] };
  return scope;
}

/** `email` may also be a whole `@domain`, which only that domain covers. */
export function coversRecipient(allowed: readonly string[] | null, email: string): boolean {
  const address = email.toLowerCase();
  return allowed === null || allowed.includes(address) || allowed.includes(address.slice(address.lastIndexOf("@")));
}

const RFC_3339 = /^\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$/;

function narrow(scope: Scope, caveat: string): Scope | null {
  const [, name, json = ""] = /^(\w+) = (.*)$/s.exec(caveat) ?? [];
  const value = parseJson(json);
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) return narrowByList(scope, name, value);
  if (typeof value !== "string" || value.trim() === "") return null;
  switch (name) {
    case "accountId":
    case "mailboxId":
    case "messageId":
      return scope[name] === null || scope[name] === value ? { ...scope, [name]: value } : null;
    case "query":
      return { ...scope, queries: [...new Set([...scope.queries, value])] };
    case "expiresAt": {
      const instant = RFC_3339.test(value) ? Date.parse(value) : Number.NaN;
      return Number.isNaN(instant) ? null : { ...scope, expiresAt: Math.min(instant, scope.expiresAt ?? instant) };
    }
    default:
      return null;
  }
}

function narrowByList(scope: Scope, name: string | undefined, values: string[]): Scope | null {
  if (name === "actions" && values.every((value) => ACTIONS.includes(value as Action))) {
    return { ...scope, actions: scope.actions.filter((action) => values.includes(action)) };
  }
  if (name !== "recipients" || !values.every((value) => /^[^\s@]*@[^\s@]+$/.test(value))) return null;
  const added = values.map((value) => value.toLowerCase());
  const candidates = new Set([...added, ...(scope.recipients ?? [])]);
  const recipients = [...candidates].filter(
    (entry) => coversRecipient(added, entry) && coversRecipient(scope.recipients, entry),
  );
  return { ...scope, recipients };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
