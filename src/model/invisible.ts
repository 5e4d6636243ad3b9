/** Joiners and variation selectors shape emoji and several scripts; they hide data only in runs or amid ASCII. */
const SHAPING = /(?<=[^\0-\x7f\s\p{DI}])(?:\ufe0f\u200d|\u200c|\u200d|\ufe0e|\ufe0f)/u;
const INVISIBLE = new RegExp(String.raw`(${SHAPING.source})|\p{DI}|[^\P{Cc}\t\n]`, "gu");

/** Drops zero-width, direction, tag and control characters. */
export function withoutInvisible(text: string): string {
  return text.replace(INVISIBLE, "$1");
}
