import type { StateReader } from "../state/index.ts";
import type { AccountCalls } from "./contract/accounts.ts";
import { needing } from "./needing.ts";
import type { Services } from "./services.ts";

export function accountCalls({ accounts }: Services, { read }: StateReader): AccountCalls {
  return {
    listAccounts: needing("read", read.listAccounts),
    getAccount: needing("read", read.accountState),
    getAccountSettings: (grant, accountId) => accounts.settings(grant, accountId),
    createAccount: (grant, account) => accounts.create(grant, account),
    changeAccount: (grant, accountId, change) => accounts.change(grant, accountId, change),
    removeAccount: (grant, accountId) => accounts.remove(grant, accountId),
    verifyAccount: (grant, accountId) => accounts.verify(grant, accountId),
    syncAccount: (grant, accountId) => accounts.sync(grant, accountId),
  };
}
