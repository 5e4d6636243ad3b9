const ENDS_IN_WORD = /(?:^|[\s(])(?:(?:from|to|cc|subject|body|filename|list):)?[\p{L}\p{N}][^\s:"()]*[\p{L}\p{N}]$/u;

/** The query for what has been typed so far, whose last word may not be finished. */
export function asTyped(text: string): string {
  const isInQuotes = text.split('"').length % 2 === 0;
  if (isInQuotes && /[\p{L}\p{N}]\s*$/u.test(text)) return `${text}"`;
  return ENDS_IN_WORD.test(text) && !/\b(OR|AND)$/.test(text) ? `${text}*` : text;
}

export function tagQuery(tag: string): string {
  return /^[\p{L}\p{N}-]+$/u.test(tag) ? `tag:${tag}` : `tag:"${tag.replaceAll('"', '""')}"`;
}

export function tagsOf(keywords: readonly string[]): string[] {
  return keywords.filter((keyword) => !/^[$\\]|^(non|not)?junk$/.test(keyword));
}
