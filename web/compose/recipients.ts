export type Recipient = { readonly email: string; readonly name?: string | null };

/** Reads what people type and paste: `a@b.org, Ann Lee <ann@c.org>; "Lee, Bo" <bo@c.org>`. The rest is kept as it is. */
export function parseRecipients(text: string): Recipient[] {
  const entries = text.match(/(?:"[^"]*"|[^,;\n\t])+/g) ?? [];
  return entries.flatMap((entry) => {
    const [, name, email] = /^([^<]*)<([^<>]*)>\s*$/.exec(entry) ?? [];
    if (email !== undefined) return { email: email.trim(), name: name?.trim().replace(/^"(.*)"$/, "$1") || null };
    const words = entry.trim().split(/\s+/).filter(Boolean);
    return (words.every((word) => word.includes("@")) ? words : [entry.trim()]).map((word) => ({ email: word }));
  });
}
