/** The token that this browser signs in with. A page has one for its whole life, so a change reloads every tab. */
import { createClient } from "../../src/client/index.ts";

const KEY = "letterd.token";

/** Takes a token or a whole sign-in link. One that the daemon refuses replaces nothing. */
export async function keepToken(text: string): Promise<void> {
  const token = text.trim().replace(/^.*#token=/, "");
  await createClient({ url: location.origin, token }).get("/v1/whoami");
  localStorage.setItem(KEY, token);
}

export function signOut(): void {
  localStorage.removeItem(KEY);
  location.assign("/");
}

/** Why the link in the address bar did not sign in, if it did not. */
async function followLink(): Promise<unknown> {
  const { hash, pathname, search } = location;
  if (!hash.startsWith("#token=")) return null;
  history.replaceState(null, "", pathname + search);
  return keepToken(hash).then(
    () => null,
    (error: unknown) => error,
  );
}

export const linkError = await followLink();
export const token = localStorage.getItem(KEY) ?? undefined;

addEventListener("storage", ({ key }) => key === KEY && location.reload());
addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
