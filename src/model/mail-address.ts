const ATOM = "[\\w!#$%&'*+/=?^`{|}~\\p{L}\\p{M}\\p{N}-]+";
const LABEL = "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}-]*(?<!-)";
/** RFC 5321 4.1.2 with the letters of RFC 6531, less the quoted local parts and address literals that it discourages. */
const MAILBOX = new RegExp(`^${ATOM}(\\.${ATOM})*@${LABEL}(\\.${LABEL})*$`, "u");

export function isMailAddress(email: string): boolean {
  return email.length <= 254 && MAILBOX.test(email);
}
