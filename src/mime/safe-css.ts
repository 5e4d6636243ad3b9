// CSS is written anew from pieces that each passed a check, so a browser cannot read it differently than we did.
import {
  type CssDeclaration,
  type CssRule,
  isBalanced,
  parseDeclarations,
  parseStylesheet,
  unescapeLetters,
  withoutStrings,
} from "./css.ts";

/** Functions that cannot name a resource. */
const HARMLESS_FUNCTION = new RegExp(
  `^(?:-(?:webkit|moz|ms|o)-)?(?:|${`rgba? hsla? hwb (?:ok)?l(?:ab|ch) color color-mix light-dark calc min max clamp var
  (?:repeating-)?(?:linear|radial|conic)-gradient (?:translate|scale|rotate|skew|matrix)(?:[xyz]|3d)? perspective
  cubic-bezier steps rect inset circle ellipse polygon counters? repeat minmax fit-content blur brightness contrast
  drop-shadow grayscale hue-rotate invert opacity saturate sepia`
    .split(/\s+/)
    .join("|")})$`,
);
const URL_FUNCTION = /(?<![\w-])url\(\s*(?:"([^"]*)"\s*|'([^']*)'\s*|(?!\s)([^()"']*))\)/gi;
const IMAGE_PROPERTY = /^(?:background|list-style|border-image)/;
const GROUPING_RULES = new Set(["media", "supports", "keyframes", "-webkit-keyframes"]);

/** Whether an image's address needs no request. SVG is a document, not a raster. */
export function isEmbeddedImage(url: string): boolean {
  return /^(?:cid:|data:image\/(?:png|gif|p?jpe?g|webp|avif|bmp)[;,])/i.test(url);
}

export function safeStylesheet(css: string): string {
  return writeRules(parseStylesheet(css));
}

export function safeInlineStyle(css: string): string {
  return writeDeclarations(parseDeclarations(css));
}

function writeRules(rules: readonly CssRule[]): string {
  return rules.map(writeRule).join("");
}

function writeRule(rule: CssRule): string {
  const [prelude, block] =
    rule.kind === "style"
      ? [rule.selector, writeDeclarations(rule.declarations)]
      : [rule.condition, GROUPING_RULES.has(rule.name) ? writeRules(rule.rules) : ""];
  if (block === "" || !isSelfContained(prelude) || /(?:url|src|image|image-set)\(/i.test(unescapeLetters(prelude)))
    return "";
  return `${rule.kind === "group" ? `@${rule.name} ` : ""}${prelude}{${block}}`;
}

function writeDeclarations(declarations: readonly CssDeclaration[]): string {
  return declarations.flatMap(writeDeclaration).join(";");
}

function writeDeclaration({ property, value: written, important }: CssDeclaration): string[] {
  const value = unescapeLetters(written);
  if (!/^[a-z-][\w-]*$/.test(property) || property === "behavior" || value.includes("\\")) return [];
  if (property === "position" && !/^(?:static|relative|absolute)$/i.test(value)) return [];

  const withoutUrls = value.replace(URL_FUNCTION, " none ");
  if (!isSelfContained(withoutUrls) || !callsOnlyHarmlessFunctions(withoutUrls)) return [];
  if (withoutUrls !== value && !IMAGE_PROPERTY.test(property)) return [];
  // A remote image becomes `none`, which keeps the colour in `background: navy url(…)`.
  const kept = value.replace(URL_FUNCTION, (_call: string, double?: string, single?: string, bare?: string): string => {
    const url = (double ?? single ?? bare ?? "").trim();
    return isEmbeddedImage(url) && /^[\w:;,/+=@.%$~-]+$/.test(url) ? `url(${url})` : "none";
  });
  return callsOnlyHarmlessFunctions(kept.replace(URL_FUNCTION, " "))
    ? [`${property}:${kept}${important ? " !important" : ""}`]
    : [];
}

function callsOnlyHarmlessFunctions(value: string): boolean {
  return [...value.matchAll(/(?<![\w-])([\w-]*)\(/g)].every(([, name = ""]: RegExpExecArray): boolean =>
    HARMLESS_FUNCTION.test(name.toLowerCase()),
  );
}

/** Whether the text leaves no string, comment or bracket open, and cannot end its rule or the style element. */
function isSelfContained(css: string): boolean {
  if (/<[/!a-z]|\/\*/i.test(css)) return false;
  const bare = withoutStrings(css);
  return !/[\\{};@]/.test(bare) && isBalanced(bare);
}
