import type { AccountState } from "../../model/account.ts";
import type { Discovery } from "../../model/discovery.ts";
import type { Grant } from "../../model/grant.ts";
import type { NewSignIn, SignInState } from "../../model/sign-in.ts";

export type SetupCalls = {
  addSampleAccount(grant: Grant): Promise<AccountState>;
  discover(grant: Grant, email: string): Promise<Discovery>;
  /** `host` is the name and port by which the caller reached the daemon. */
  startSignIn(grant: Grant, request: NewSignIn, host: string): Promise<SignInState>;
  getSignIn(grant: Grant, signInId: string): Promise<SignInState>;
  cancelSignIn(grant: Grant, signInId: string): Promise<SignInState>;
  /** The one-time `state` in the query stands in for a grant. */
  completeSignIn(query: URLSearchParams): Promise<SignInState>;
};
