import { readFile } from "node:fs/promises";
import type { Schemas } from "../../client/http.ts";
import { ApiError } from "../../model/errors.ts";
import type { Account } from "../daemon/accounts.ts";
import type { Connection } from "../daemon/connect.ts";
import { pause } from "../daemon/sync.ts";
import { EXIT, Failure, usageError } from "../failure.ts";
import { askSecret, askText, canAsk } from "../terminal/ask.ts";
import { note, oneLine } from "../terminal/output.ts";
import type { AccountFlags } from "./flags.ts";

type OAuthClient = Schemas["OAuthClient"];
type Target = Pick<Schemas["NewSignIn"], "account" | "accountId">;

const SIGN_IN = "/v1/oauth/sign-ins/{signInId}";

/** Sends the person to the provider, and gives the account once they have agreed. Ctrl-C withdraws the request. */
export async function signInWithOAuth({ client }: Connection, target: Target, flags: AccountFlags): Promise<Account> {
  const { device, redirectUri } = flags;
  const flow = device ? "device" : "browser";
  let signIn = await client.post("/v1/oauth/start", {
    body: { ...target, client: await clientOf(flags), flow, redirectUri },
  });
  const path = { signInId: signIn.id };
  let isInterrupted = false;
  const interrupt = (): void => {
    isInterrupted = true;
  };
  process.once("SIGINT", interrupt);
  note(
    `Open this page${signIn.userCode ? ` and type the code ${oneLine(signIn.userCode)}` : " to sign in"}:\n  ${oneLine(signIn.url)}`,
  );
  for (let attempt = 0; signIn.status === "pending"; attempt++) {
    await pause(attempt);
    signIn = await (isInterrupted ? client.post(`${SIGN_IN}/cancel`, { path }) : client.get(SIGN_IN, { path }));
  }
  process.off("SIGINT", interrupt);
  if (signIn.error) throw isInterrupted ? new Failure(EXIT.interrupted, "Cancelled.") : ApiError.fromBody(signIn.error);
  return client.get("/v1/accounts/{accountId}", { path: { accountId: signIn.accountId ?? "" } });
}

/** With none, an account signs in again through the app that it has. */
async function clientOf({ oauth, clientId: givenId, tenant }: AccountFlags): Promise<OAuthClient | undefined> {
  if (oauth === undefined) {
    if (givenId === undefined) return undefined;
    throw usageError("--client-id needs --oauth.");
  }
  const server = await serverOf(oauth);
  if (givenId === undefined && !canAsk())
    throw usageError("Signing in takes OAuth. Register an app with the provider, and pass its --client-id.");
  const clientId = givenId ?? (await askText("Client id of the app that you registered", undefined));
  // Google asks even a desktop app for its secret.
  const asksSecret = server === "google" && canAsk();
  const clientSecret = process.env.LETTERD_CLIENT_SECRET || (asksSecret ? await askSecret("Client secret") : undefined);
  return { server, clientId, clientSecret, tenant };
}

async function serverOf(text: string): Promise<OAuthClient["server"]> {
  if (text === "google" || text === "microsoft") return text;
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(text)));
  } catch {
    throw usageError(`--oauth takes google, microsoft or a JSON file, and "${text}" cannot be read as one.`);
  }
}
