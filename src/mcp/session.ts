import type { Client, Schemas } from "../client/http.ts";
import { accountsNamed, mailboxNamed, pathTextsOf } from "../client/names.ts";
import { ApiError } from "../model/errors.ts";
import { forbidden } from "../model/grant.ts";

export type Message = Schemas["MessageSummaryState"];
export type MessagePath = { readonly accountId: string; readonly messageId: string };

type Self = Schemas["TokenState"];
type Mailbox = Schemas["MailboxState"];
type Reads = { search: Schemas["MessagePage"]; getMessageReading: Schemas["MessageReading"] };

const MAX_NAMES_IN_ERROR = 100;

/** One tool call's way to the daemon. It finds what an agent names, and asks for each list at most once. */
export class Session {
  readonly client: Client;
  readonly self: Self;
  readonly signal: AbortSignal;
  #accounts: Promise<Schemas["AccountState"][]> | undefined;
  readonly #mailboxes = new Map<string, Promise<Mailbox[]>>();

  constructor(client: Client, self: Self, signal: AbortSignal) {
    this.client = client;
    this.self = self;
    this.signal = signal;
  }

  get canRead(): boolean {
    return this.self.actions.includes("read");
  }

  /** The filters without which a limited token is refused a list. */
  get scope(): Pick<Self, "accountId" | "mailboxId" | "messageId"> {
    const { accountId, mailboxId, messageId } = this.self;
    return { accountId, mailboxId, messageId };
  }

  accounts(): Promise<Schemas["AccountState"][]> {
    const query = { accountId: this.self.accountId };
    this.#accounts ??= this.client.get("/v1/accounts", { query }).then(({ items }) => items);
    return this.#accounts;
  }

  mailboxes(accountId: string): Promise<Mailbox[]> {
    const list =
      this.#mailboxes.get(accountId) ??
      this.client.get("/v1/accounts/{accountId}/mailboxes", { path: { accountId } }).then(({ items }) => items);
    this.#mailboxes.set(accountId, list);
    return list;
  }

  /** By id, address or name. With no name, the only account that there is. */
  async accountId(wanted: string | undefined): Promise<string> {
    const given = wanted ?? this.self.accountId;
    if (given !== undefined && (wanted === undefined || !this.canRead)) return given;
    if (!this.canRead)
      throw new ApiError("invalid_request", 'The token cannot list accounts. Give an id as "account".');
    const accounts = await this.accounts();
    if (accounts.length === 0) throw new ApiError("not_found", "letterd has no account yet. The user must add one.");
    const [only, ...others] = accountsNamed(accounts, wanted);
    if (only && others.length === 0) return only.id;
    const choices = listed(accounts.map(({ id, email }) => `${email} (${id})`));
    throw new ApiError("invalid_request", `Give one of these as "account": ${choices}.`);
  }

  /** By id, path or role. A token that may not read has only ids. */
  async mailboxId(accountId: string, wanted: string): Promise<string> {
    if (!this.canRead) return wanted;
    const mailboxes = await this.mailboxes(accountId);
    const found = mailboxNamed(mailboxes, wanted);
    if (found) return found.id;
    const choices = listed([...pathTextsOf(mailboxes).values()]);
    throw new ApiError("not_found", `There is no mailbox ${JSON.stringify(wanted)}. These exist: ${choices}.`);
  }

  async locate(messageId: string, account?: string): Promise<MessagePath> {
    const [accountId = ""] = (await this.byAccount([messageId], account)).keys();
    return { accountId, messageId };
  }

  /** Sorts messages by their account, so that an agent need carry only their ids. */
  async byAccount(messageIds: readonly string[], account?: string): Promise<Map<string, string[]>> {
    const isKnown = account !== undefined || this.self.accountId !== undefined || !this.canRead;
    if (isKnown || (await this.accounts()).length <= 1)
      return new Map([[await this.accountId(account), [...messageIds]]]);
    const pages = await this.readEach(
      "search",
      messageIds.map((messageId) => ({ ...this.scope, messageId })),
    );
    const groups = new Map<string, string[]>();
    for (const [index, messageId] of messageIds.entries()) {
      const accountId = pages[index]?.items[0]?.accountId ?? (await this.#accountOfUnlisted(messageId));
      groups.set(accountId, [...(groups.get(accountId) ?? []), messageId]);
    }
    return groups;
  }

  /** Up to 50 reads in one request. One that is refused, or finds nothing, gives undefined. */
  async readEach<Op extends keyof Reads>(op: Op, argsOfEach: readonly object[]): Promise<(Reads[Op] | undefined)[]> {
    if (argsOfEach.length === 0) return [];
    const calls = argsOfEach.map((args, index) => ({ id: String(index), op, args: { ...args } }));
    const { results } = await this.client.post("/v1/read", { body: { calls }, signal: this.signal });
    return results.map((outcome) => ("result" in outcome ? (outcome.result as Reads[Op]) : undefined));
  }

  /** A token reaches the drafts that it wrote, though its query caveat keeps them out of every search. */
  async #accountOfUnlisted(messageId: string): Promise<string> {
    if (this.self.query === undefined) throw new ApiError("not_found", `There is no message ${messageId}.`);
    for (const { id: accountId } of await this.accounts()) {
      const [reading] = await this.readEach("getMessageReading", [{ accountId, messageId }]);
      if (reading) return accountId;
    }
    throw forbidden();
  }
}

function listed(names: readonly string[]): string {
  const rest = names.length > MAX_NAMES_IN_ERROR ? ", and more" : "";
  return `${names.slice(0, MAX_NAMES_IN_ERROR).join(", ")}${rest}`;
}
