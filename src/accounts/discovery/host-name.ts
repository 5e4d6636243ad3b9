import { domainToASCII } from "node:url";

/** The name in lower-case ASCII, or undefined for an address, a single label or anything else that is no DNS name. */
export function hostName(text: string): string | undefined {
  // The URL parser behind `domainToASCII` would stop at these and keep what came before.
  if (/[/\\?#%\s]/.test(text)) return undefined;
  const name = domainToASCII(text).replace(/\.$/, "");
  return name.length <= 253 && /^([a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{1,62}$/.test(name) ? name : undefined;
}
