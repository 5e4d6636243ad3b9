import { MAX_REFERENCES } from "./limits.ts";

/** An id, or a comment or quoted phrase, whose contents are never ids (RFC 5322 4.5.4). */
const TOKEN = /<([^<>]*)>|\([^()]*\)|"[^"]*"/g;
const BARE_ID = /^[^\s<>@]+@[^\s<>@]+$/;

export function parseMessageId(header: string): string | null {
  const id = /<([^<>]*)>/.exec(header)?.[1]?.replace(/\s/g, "") ?? /^[^\s<>]+/.exec(header)?.[0];
  return id ? `<${id}>` : null;
}

/** `participants` are the message's own addresses in lower case, which some mailers write where an id belongs. */
export function parseReferences(references: string, inReplyTo: string, participants: ReadonlySet<string>): string[] {
  const ids = [...idsIn(references), ...idsIn(inReplyTo)].filter(
    (id: string): boolean => isDistinctive(id) && !participants.has(id.toLowerCase()),
  );
  const unique = [...new Set(ids)];
  // The root and the nearest ancestors are the ones that place a message.
  unique.splice(1, unique.length - MAX_REFERENCES);
  return unique.map((id: string): string => `<${id}>`);
}

function idsIn(header: string): string[] {
  if (BARE_ID.test(header)) return [header];
  const ids: string[] = [];
  let prose = "";
  let position = 0;
  for (const token of header.matchAll(TOKEN)) {
    prose += header.slice(position, token.index);
    position = token.index + token[0].length;
    if (token[1] === undefined) {
      // A quoted display name, unlike a quoted date, announces an address.
      if (/^"\D*$/.test(token[0])) prose += " name ";
      continue;
    }
    if (!introducesAddress(prose) && !header.startsWith("'s", position)) ids.push(token[1].replace(/\s/g, ""));
    prose = "";
  }
  return ids;
}

/** MH and Elm write `Message from Ann <address> of "date" <id>` and `<id> from Ann <address>`. */
function introducesAddress(prose: string): boolean {
  // The remains of a truncated id are not prose.
  const words = prose
    .toLowerCase()
    .split(/\s+/)
    .filter((word: string): boolean => /^\p{L}[^<>@]*$/u.test(word));
  if (words.includes("from")) return words.lastIndexOf("from") > words.lastIndexOf("of");
  return words.length > 0 && !words.some((word: string): boolean => /^(?:of|on|message|article)\b/.test(word));
}

/** Placeholders such as `<null>` and `<0>` would join every thread that holds them. */
function isDistinctive(id: string): boolean {
  return /[^@]@./.test(id) || id.length >= 12;
}
