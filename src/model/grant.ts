import { ApiError } from "./errors.ts";

export const ACTIONS = ["read", "tag", "move", "delete", "draft", "send", "manage"] as const;
export type Action = (typeof ACTIONS)[number];

/** What a token's caveats leave it, once intersected. */
export type Scope = {
  readonly actions: readonly Action[];
  readonly accountId: string | null;
  readonly mailboxId: string | null;
  readonly messageId: string | null;
  /** A message must match all of them. */
  readonly queries: readonly string[];
  /** Lower-case addresses and `@domains`; null allows anyone, and empty nobody. */
  readonly recipients: readonly string[] | null;
  readonly expiresAt: number | null;
};

/** Who is calling, and what they may do. */
export type Grant = Scope & {
  readonly tokenId: string;
  /** The token's place in the tree of minted and narrowed tokens, as a path that ends in `/`. */
  readonly holder: string;
  /** The one account that the account, mailbox or message caveat leaves. */
  readonly homeAccountId: string | null;
  /** On a stream with a backlog: each message that left the token's mailbox before its minting, and at which `seq`. */
  readonly formerMail?: ReadonlyMap<string, number>;
};

export const UNLIMITED: Scope = {
  actions: ACTIONS,
  accountId: null,
  mailboxId: null,
  messageId: null,
  queries: [],
  recipients: null,
  expiresAt: null,
};

/** The owner of the daemon: the admin token, or any caller under `--no-auth`. */
export const OWNER: Grant = { ...UNLIMITED, tokenId: "admin", holder: "/", homeAccountId: null };

export function allows(scope: Scope, action: Action): boolean {
  return scope.actions.includes(action);
}

export function requireAction(scope: Scope, action: Action, purpose: string = "This"): void {
  if (!allows(scope, action)) throw forbidden(`${purpose} needs the "${action}" action, which the token lacks.`);
}

/** Whether the token is limited to some of an account's mail. */
export function isMailScoped(scope: Scope): boolean {
  return scope.mailboxId !== null || scope.messageId !== null || scope.queries.length > 0;
}

/** Whether `holder` is `ancestor`, or was minted or narrowed from it. */
export function isWithin(holder: string, ancestor: string): boolean {
  return holder.startsWith(ancestor);
}

export function forbidden(message: string = "This is outside the token's scope."): ApiError {
  return new ApiError("forbidden", message);
}
