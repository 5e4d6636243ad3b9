import type { Address } from "../model/address.ts";
import type { Header, Identity, ReplyContext, ReplyMode } from "../model/compose.ts";
import { comparableAddress as comparable, isMailAddress } from "../model/mail-address.ts";
import type { ParsedMessage } from "../model/parsed-message.ts";
import { attachmentStates } from "../model/projections.ts";
import { quotedHtml, quotedText } from "./quote.ts";
import { headerValues, listedAddresses, threadingHeaders } from "./reply-headers.ts";

export type ReplyRequest = {
  readonly mode: ReplyMode;
  readonly messageId: string;
  /** The default first. */
  readonly identities: readonly Identity[];
  readonly accountEmail: string;
};

const PREFIXES = {
  reply: /^(?:\s*(?:re|aw|sv|antw|rif|odp|回复|答复)(?:\[\d+\])?\s*[:：])+\s*/i,
  forward: /^(?:\s*(?:fwd?|wg|tr|转发)\s*[:：])+\s*/i,
};

export function replyContext(original: ParsedMessage, request: ReplyRequest): ReplyContext {
  const { mode, messageId } = request;
  const forwards = mode === "forward";
  const identity = addressedIdentity(original, request.identities);
  const subject = oneLine(original.subject).replace(PREFIXES[forwards ? "forward" : "reply"], "");
  const parts = attachmentStates(original.attachments).filter(({ inline }) => forwards || (inline && original.html));
  const headers: Header[] = threadingHeaders(original).filter(({ name }) => !forwards || name === "References");
  return {
    identityId: identity?.id ?? "",
    ...(forwards ? { to: [], cc: [] } : recipientsOf(original, request)),
    subject: `${forwards ? "Fwd" : "Re"}: ${subject}`.slice(0, 2000).trim(),
    text: quotedText(original, forwards, identity?.signature ?? null),
    html: quotedHtml(original, forwards, identity?.signature ?? null),
    inReplyTo: forwards ? null : messageId,
    headers,
    attachments: parts.map(({ id }) => ({ messageId, attachmentId: id })),
  };
}

function recipientsOf(original: ParsedMessage, request: ReplyRequest): { to: Address[]; cc: Address[] } {
  const own = new Set([request.accountEmail, ...request.identities.map(({ email }) => email)].map(comparable));
  const isOwn = ({ email }: Address): boolean => own.has(comparable(email)) || own.has(untagged(email));
  const seen = new Set<string>();
  const others = (addresses: readonly Address[]): Address[] =>
    addresses
      .filter((address) => isMailAddress(address.email) && !isOwn(address))
      .filter(({ email }) => !seen.has(comparable(email)) && seen.add(comparable(email)))
      .map(({ name, email }) => ({ name: name && oneLine(name).slice(0, 255), email }));

  const { from, replyTo } = original;
  const all = request.mode === "reply-all";
  const followUp = all ? others(listedAddresses(original, "mail-followup-to")) : [];
  if (followUp.length > 0) return { to: followUp, cc: [] };
  const authors = others(replyTo.length > 0 ? replyTo : from ? [from] : []);
  // An answer to one's own message goes on to those it was for.
  const to = authors.length > 0 ? authors : others(from && !isOwn(from) ? [from] : original.to);
  if (!all) return { to, cc: [] };
  // Where a list has put itself in Reply-To, the author would otherwise drop out.
  const list = listAddress(original);
  const author =
    from && list.some(({ email }) => replyTo.some((other) => comparable(other.email) === comparable(email)));
  const cc = others([...(author ? [from] : []), ...original.to, ...original.cc, ...list]);
  return to.length > 0 ? { to, cc } : { to: cc, cc: [] };
}

/** RFC 2369 3.4. */
function listAddress(original: ParsedMessage): Address[] {
  const email = /<mailto:([^>?]+)/i.exec(headerValues(original, "list-post").join())?.[1];
  return email === undefined ? [] : [{ name: null, email: email.replace(/%2B/gi, "+").replace("%40", "@") }];
}

/** The headers that a delivering server adds name the alias where the mail came through a list or by Bcc. */
function addressedIdentity(original: ParsedMessage, identities: readonly Identity[]): Identity | undefined {
  const delivered = ["x-original-to", "envelope-to", "delivered-to"].flatMap((name) => listedAddresses(original, name));
  const candidates = [
    ...(original.from ? [original.from] : []),
    ...original.to,
    ...original.cc,
    ...original.bcc,
    ...delivered,
  ];
  const byAddress = new Map(identities.toReversed().map((identity) => [comparable(identity.email), identity]));
  const matches = candidates.flatMap(
    ({ email }) => byAddress.get(comparable(email)) ?? byAddress.get(untagged(email)) ?? [],
  );
  return matches[0] ?? identities[0];
}

/** RFC 5233: name+tag@ is delivered to name@. */
function untagged(email: string): string {
  return comparable(email).replace(/^([^+@]+)\+[^@]*/, "$1");
}

function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
