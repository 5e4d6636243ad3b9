/**
 * What sync and the outbox need of a mail server. No protocol type crosses this interface.
 *
 * A provider connects when first needed and throws `ApiError`s only:
 * - `provider_auth_failed`: the credentials were rejected.
 * - `provider_unavailable`: worth trying again. `details.reason` is `throttled` if the server asked for a pause, and
 *   `busy` if it put off this one request.
 * - `provider_error`: the server refused.
 * - `conflict`: the collection is no longer as the last survey showed it.
 */

import type { ApiErrorBody } from "../model/error-body.ts";
import type { Auth, ProviderConfig } from "../model/provider-config.ts";
import type {
  AppendPlan,
  Changes,
  CopyAddress,
  FetchedCopy,
  MessagePlan,
  ObservedCopy,
  Outcome,
  RemoteMailbox,
  Survey,
} from "../model/remote.ts";
import type { RemoteIdentity } from "../model/remote-identity.ts";

/** "new" allows a provider to look for new messages only, where looking at keywords costs the whole collection. */
export type Depth = "new" | "all";

/** Old mail has a lane of its own, so that it never holds up new mail and commands. */
export type Lane = "main" | "backfill";

export type Fetched =
  | { readonly copy: FetchedCopy; readonly bytes: Uint8Array; readonly skeleton: boolean; readonly size: number }
  /** The copy turned out to be marked for deletion. */
  | { readonly deletedId: string };

export type WatchListener = {
  /** A null collection means that anything may have changed. */
  readonly onChange: (collection: string | null, depth: Depth) => void;
  readonly onFailure: (error: unknown) => void;
};

export type Submission = {
  /** The envelope. A later try of the same message may name fewer recipients than its headers do. */
  readonly from: string;
  readonly recipients: readonly string[];
  /** What the recipients get. It has no Bcc header. */
  readonly bytes: Uint8Array;
  /** The same with its Bcc header, for a server that sends a stored message and strips that itself (RFC 8621 7.5). */
  readonly senderCopy: Uint8Array;
  /** Such a server keeps it in Drafts until it is accepted, since a copy in Sent is taken as proof of sending. */
  readonly draftsPath: string | null;
  readonly sentPath: string | null;
};

/** The server's answer to a submission. Every recipient that it does not list as refused was accepted. */
export type Receipt = {
  /** `provider_unavailable` means that the recipient may be tried again, and any other code that it may not. */
  readonly refused: readonly { readonly recipient: string; readonly error: ApiErrorBody }[];
};

/**
 * Hands a message to the server. It awaits `release` just before the step after which the server may deliver, and
 * does not take that step if `release` rejects. A server's "no" to the whole message is a receipt that refuses every
 * recipient. So an error thrown before `release` means that nothing was sent, and one thrown after it that nobody knows.
 * `soFar` names the recipients that the server has refused before that step.
 */
export type Submit = (submission: Submission, release: (soFar?: Receipt) => Promise<void>) => Promise<Receipt>;

export type Provider = {
  /** Resolves once the lane has a live, signed-in connection. */
  ready(lane: Lane): Promise<void>;
  /** Starts listening for pushed changes, where the server has a way. Resolves once none can be missed. */
  watch(listener: WatchListener): Promise<void>;
  survey(): Promise<Survey>;
  changes(collection: string, cursor: string | null, depth: Depth): Promise<Changes>;
  /** Those of these copies that still exist, where `changes` alone may overlook that one does, or that one is gone. */
  readonly lookUp?: (collection: string, remoteIds: readonly string[]) => Promise<ObservedCopy[]>;
  /**
   * Hands over each copy that it can get, and waits for `receive` before reading on. `textless` asks for headers and
   * structure alone, and only of a provider whose traits have `dailyMegabytes`.
   */
  fetch(
    collection: string,
    remoteIds: readonly string[],
    lane: Lane,
    receive: (fetched: Fetched) => Promise<void>,
    options?: { readonly textless: boolean },
  ): Promise<void>;
  /** The whole message, or null if the copy is gone. */
  download(copy: CopyAddress): Promise<Uint8Array | null>;

  /** The three message commands give one outcome for each plan. */
  changeKeywords(plans: readonly MessagePlan[]): Promise<Outcome[]>;
  /** A plan that removes every mailbox and adds none destroys the message. */
  changeMailboxes(plans: readonly MessagePlan[]): Promise<Outcome[]>;
  append(plans: readonly AppendPlan[], load: (messageId: string) => Promise<Uint8Array>): Promise<Outcome[]>;

  /** Absent where the account cannot send. It is called on a provider of its own, without `ready` or `survey` first. */
  readonly submit?: Submit;
  /** The addresses that the server lets the account send as. Null if it will not say now. */
  readonly identities?: () => Promise<RemoteIdentity[] | null>;
  /** Where sending has a server of its own: resolves if that can be reached and takes the login. */
  readonly verifySending?: () => Promise<void>;

  createMailbox(name: string, parentPath: string | null): Promise<void>;
  renameMailbox(path: string, name: string, parentPath: string | null): Promise<void>;
  /** Without `withMessages`, refuses a mailbox in which the server has mail. */
  deleteMailbox(path: string, withMessages: boolean): Promise<void>;

  /** Drops its connections at once. Calls under way and later ones fail. */
  close(): void;
};

/** What is presented to a server. A connection made with a token should not be used past `renewAt`. */
export type Login = { readonly username: string } & (
  | { readonly password: string }
  | { readonly accessToken: string; readonly renewAt: number }
);

/** `attempt` connects and signs in, and does no more: if it throws `provider_auth_failed`, it may be run again. */
export type WithLogin = <Result>(auth: Auth, attempt: (login: Login) => Promise<Result>) => Promise<Result>;

export type ProviderSetup = {
  readonly config: ProviderConfig;
  readonly withLogin: WithLogin;
  /** Leave out mail received before this day. */
  readonly since: string | null;
  /** Sync skips the collection of such a folder. Where mailboxes are labels, leaving them out is up to the provider. */
  readonly excludeFolders: readonly string[];
  /** The mailboxes as of the last survey. */
  readonly knownMailboxes: readonly RemoteMailbox[];
  /** How often to prove that a quiet connection is still alive. */
  readonly probeMs: () => Promise<number>;
};
