import { type ChildNode, parse } from "postcss";
import { MAX_CSS_LENGTH } from "./limits.ts";

export type CssDeclaration = { readonly property: string; readonly value: string; readonly important: boolean };

export type CssRule =
  | { readonly kind: "style"; readonly selector: string; readonly declarations: readonly CssDeclaration[] }
  | { readonly kind: "group"; readonly name: string; readonly condition: string; readonly rules: readonly CssRule[] };

const MAX_GROUP_DEPTH = 4;
/** What can hold a brace or semicolon that ends nothing, then those marks themselves. */
const TOKEN = /\\.|\/\*.*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\([^(){}"']*\)|[{};]/gs;

/** Style rules and the at-rules that group them. Statements such as `@import` and nested rules are left out. */
export function parseStylesheet(css: string): CssRule[] {
  return css.length > MAX_CSS_LENGTH ? [] : parseRules(css.replace(/<!--|-->/g, " "), 0);
}

export function parseDeclarations(css: string): CssDeclaration[] {
  if (css.length > MAX_CSS_LENGTH) return [];
  return statements(css).flatMap(({ head, block }: Statement): CssDeclaration[] => {
    const node = block === null && isDeclaration(head) ? parseNode(head) : undefined;
    if (node?.type !== "decl") return [];
    return [{ property: node.prop.toLowerCase(), value: node.value.trim(), important: node.important === true }];
  });
}

function parseRules(css: string, depth: number): CssRule[] {
  return statements(css).flatMap(({ head, block }: Statement): CssRule[] => {
    if (block === null || /^@(?![\w-])/.test(head)) return [];
    const node = parseNode(`${head}{}`);
    if (node?.type === "rule")
      return [{ kind: "style", selector: node.selector, declarations: parseDeclarations(block) }];
    if (node?.type !== "atrule" || depth >= MAX_GROUP_DEPTH) return [];
    return [
      { kind: "group", name: node.name.toLowerCase(), condition: node.params, rules: parseRules(block, depth + 1) },
    ];
  });
}

type Statement = { readonly head: string; readonly block: string | null };

/** postcss refuses a whole sheet for one mistake, where a browser skips one statement; so it gets them one by one. */
function statements(source: string): Statement[] {
  const css = source.replace(TOKEN, (token: string): string => (token.startsWith("/*") ? " " : token));
  const found: Statement[] = [];
  let [start, blockStart, depth] = [0, 0, 0];
  const finish = (end: number, hasBlock: boolean): void => {
    const head = css.slice(start, hasBlock ? blockStart : end).trim();
    if (head !== "") found.push({ head, block: hasBlock ? css.slice(blockStart + 1, end) : null });
    start = end + 1;
  };
  for (const { 0: token, index } of css.matchAll(TOKEN)) {
    if (token === "{") {
      if (depth++ === 0) blockStart = index;
    } else if (token === "}" && depth > 0) {
      if (--depth === 0) finish(index, true);
    } else if ((token === ";" || token === "}") && depth === 0) finish(index, false);
  }
  finish(css.length, depth > 0);
  return found;
}

/** Also turns away `*zoom` and `_height`, the Internet Explorer hacks that postcss would read as plain names. */
function isDeclaration(css: string): boolean {
  return /^[a-z\\-][^:]*:[^:]*$/i.test(withoutStrings(css).replace(/\([^()]*\)/g, "")) && /^[^\s:]+\s*:/.test(css);
}

export function withoutStrings(css: string): string {
  return css.replace(/\\[^\n\r\f]|"[^"\\\n\r\f]*"|'[^'\\\n\r\f]*'/g, "x");
}

/** Takes the result of `withoutStrings`. */
export function isBalanced(bare: string): boolean {
  const open: string[] = [];
  for (const [mark] of bare.matchAll(/[()[\]"']/g)) {
    if (mark === "(" || mark === "[") open.push(mark === "(" ? ")" : "]");
    else if (open.pop() !== mark) return false;
  }
  return open.length === 0;
}

function parseNode(css: string): ChildNode | undefined {
  // Exceptions are slow, so the usual mistakes are caught first.
  if (!isBalanced(withoutStrings(unescapeLetters(css)))) return undefined;
  try {
    // Without `map: false`, a sourceMappingURL comment makes postcss read a local file.
    return parse(css, { map: false }).first;
  } catch {
    return undefined;
  }
}

/** Spells out escaped letters (CSS Syntax 4.3.7), so that `\75rl` is seen as `url`. Other escapes stay. */
export function unescapeLetters(css: string): string {
  return css.replace(
    /\\(?:([\da-f]{1,6})[ \t\n]?|(.))/gis,
    (written: string, hex?: string, literal?: string): string => {
      const character = literal ?? String.fromCodePoint(Math.min(Number.parseInt(hex ?? "", 16), 0x10ffff));
      return /^[a-zA-Z\u00a0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}-]$/u.test(character) ? character : written;
    },
  );
}
