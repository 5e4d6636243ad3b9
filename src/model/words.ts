// The one definition of a searchable word. The index is FTS5 with the `ascii` tokenizer, which splits at ASCII
// punctuation and spaces, lowercases ASCII and leaves all else alone. A change here means rebuilding the index.

/** A word and where it stands in the original text, in UTF-16 units. */
export type LocatedWord = { readonly word: string; readonly start: number; readonly end: number };

// A character with all that can compose with it: marks, Hangul jamo, half-width voicing marks, Kirat Rai vowels.
// Normalizing is quadratic in a run of marks, hence the bound of 30 (UAX #15 section 13).
const CLUSTER = /\P{ASCII}[\p{M}\u1160-\u11ff\uff9e\uff9f\u{16d67}\u{16d68}]{0,30}/gu;
const ASCII_WORD_OR_CLUSTER = new RegExp(`[a-zA-Z0-9]+|${CLUSTER.source}`, "gu");
const NON_ASCII = /[\u0080-\uffff]/;
/** What words are made of once text is folded and lowercased, as the inside of a character class. */
export const WORD_CHARACTERS = "a-z0-9\\u0080-\\uffff";
const SEPARATORS = new RegExp(`[^${WORD_CHARACTERS}]+`);

// U+0640 only stretches an Arabic word.
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u0640]/gu;
// U+3099 and U+309A voice a kana, which makes another letter.
const ACCENT = /(?![\u3099\u309a])(?=\p{M})[\p{sc=Inherited}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}]/gu;
// U+02B9 to U+02BF count as letters, but people type an apostrophe for them.
const NOT_IN_A_WORD = /[^\p{L}\p{N}\p{M}]|[\u02b9-\u02bf]/gu;
const UNSPACED_SCRIPT =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Bopomofo}\p{scx=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;
// These expand to letters or digits that must not join their neighbours: Acme™, 1½.
const SIGN_OR_FRACTION = /^[\p{S}¼-¾⅐-⅟]/u;
const LETTERS_OF_THEIR_OWN = new Set("йїўѓќ");
// Unicode gives these letters no decomposition.
const PLAIN_SPELLINGS: Readonly<Record<string, string>> = {
  æ: "ae",
  ð: "d",
  đ: "d",
  ħ: "h",
  ł: "l",
  ø: "o",
  œ: "oe",
  ŧ: "t",
  þ: "th",
};

const MAX_REMEMBERED_CLUSTERS = 30_000;
const foldedClusters = new Map<string, string>();

function foldCharacter(character: string): string {
  const lower = character.toLowerCase();
  if (LETTERS_OF_THEIR_OWN.has(lower)) return lower;
  // Going through upper case is what maps ß to ss, ς to σ and ı to i.
  const plain = lower.normalize("NFD").replace(ACCENT, "").normalize("NFC").toUpperCase().toLowerCase();
  return PLAIN_SPELLINGS[plain] ?? plain.replace(NOT_IN_A_WORD, " ").replace(UNSPACED_SCRIPT, " $& ");
}

function foldCluster(cluster: string): string {
  const remembered = foldedClusters.get(cluster);
  if (remembered !== undefined) return remembered;
  const letters = Array.from(cluster.normalize("NFKC").replace(INVISIBLE, ""), foldCharacter).join("");
  const folded = SIGN_OR_FRACTION.test(cluster) ? ` ${letters} ` : letters;
  if (foldedClusters.size >= MAX_REMEMBERED_CLUSTERS) foldedClusters.clear();
  foldedClusters.set(cluster, folded);
  return folded;
}

/** Text as the index takes it. ASCII passes through unchanged, since the tokenizer deals with it. */
export function foldForIndex(text: string): string {
  return NON_ASCII.test(text) ? text.replace(CLUSTER, foldCluster) : text;
}

/** The tokens that FTS5 makes of `foldForIndex(text)`. None contains ASCII punctuation or a space. */
export function wordsOf(text: string): string[] {
  return foldForIndex(text)
    .toLowerCase()
    .split(SEPARATORS)
    .filter((word) => word !== "");
}

/** `wordsOf` with positions. It is much slower, so it is for short texts. */
export function locateWords(text: string): LocatedWord[] {
  const words: LocatedWord[] = [];
  let insideWord = false;
  let end = 0;
  for (const { 0: cluster, index: start } of text.matchAll(ASCII_WORD_OR_CLUSTER)) {
    // What was skipped is ASCII punctuation or space.
    if (start > end) insideWord = false;
    end = start + cluster.length;
    const folded = foldForIndex(cluster).toLowerCase();
    const pieces = cluster.charCodeAt(0) < 0x80 ? [folded] : folded.split(SEPARATORS);
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) insideWord = false;
      // A dropped accent still belongs to the word before it.
      if (piece === "" && (pieces.length > 1 || !insideWord)) continue;
      const before = insideWord ? words.pop() : undefined;
      words.push({ word: (before?.word ?? "") + piece, start: before?.start ?? start, end });
      insideWord = true;
    }
  }
  return words;
}
