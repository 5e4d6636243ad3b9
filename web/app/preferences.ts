/** What this browser remembers of its user. Tabs follow each other. */
import { Store } from "./store.ts";

type Preferences = {
  readonly theme: "system" | "light" | "dark";
  readonly plainText: boolean;
  /** The senders whose remote images load without asking. */
  readonly trustedSenders: readonly string[];
  /** The failed mutations that the outbox no longer shows. */
  readonly dismissed: readonly string[];
};

const KEY = "letterd.preferences";
const DEFAULTS: Preferences = { theme: "system", plainText: false, trustedSenders: [], dismissed: [] };

function read(): Preferences {
  const stored: Preferences = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  document.documentElement.dataset.theme = stored.theme;
  return stored;
}

export const preferences = new Store(read());

export function prefer(change: Partial<Preferences>): void {
  localStorage.setItem(KEY, JSON.stringify({ ...read(), ...change }));
  preferences.set(read());
}

addEventListener("storage", ({ key }) => key === KEY && preferences.set(read()));
