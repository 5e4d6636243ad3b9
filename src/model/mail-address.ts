import { invalidField } from "./errors.ts";

const ATOM = "[\\w!#$%&'*+/=?^`{|}~\\p{L}\\p{M}\\p{N}-]+";
const LABEL = "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}-]*(?<!-)";
/** RFC 5321 4.1.2 with the letters of RFC 6531, less the quoted local parts and address literals that it discourages. */
const MAILBOX = new RegExp(`^${ATOM}(\\.${ATOM})*@${LABEL}(\\.${LABEL})*$`, "u");

export function isMailAddress(email: string): boolean {
  return email.length <= 254 && MAILBOX.test(email);
}

/** The same for two spellings of one address. */
export function comparableAddress(email: string): string {
  return email.toLowerCase().replace(/@([\p{L}\p{M}\p{N}.-]+)$/u, (whole: string, domain: string) => {
    const host = URL.parse(`http://${domain}`)?.hostname;
    return host === undefined ? whole : `@${host}`;
  });
}

/** Returns it without the spaces that come with pasting. */
export function checkedAddress(email: string, field: string): string {
  if (isMailAddress(email.trim())) return email.trim();
  throw invalidField(field, "must be one address, such as name@example.org, without a name or brackets");
}

/** For people to read. It is not quoted or encoded as a header needs. */
export function addressText({ name, email }: { readonly name?: string | null; readonly email: string }): string {
  return name && email ? `${name} <${email}>` : name || email;
}
