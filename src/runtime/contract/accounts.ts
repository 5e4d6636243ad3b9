import type { AccountChange, AccountSettings, AccountState, NewAccount } from "../../model/account.ts";
import type { Grant } from "../../model/grant.ts";
import type { List } from "../../model/page.ts";

export type AccountCalls = {
  listAccounts(grant: Grant, accountId: string | undefined): Promise<List<AccountState>>;
  getAccount(grant: Grant, accountId: string): Promise<AccountState>;
  getAccountSettings(grant: Grant, accountId: string): Promise<AccountSettings>;
  createAccount(grant: Grant, account: NewAccount): Promise<AccountState>;
  changeAccount(grant: Grant, accountId: string, change: AccountChange): Promise<AccountState>;
  removeAccount(grant: Grant, accountId: string): Promise<void>;
  verifyAccount(grant: Grant, accountId: string): Promise<AccountState>;
  syncAccount(grant: Grant, accountId: string): Promise<AccountState>;
};
