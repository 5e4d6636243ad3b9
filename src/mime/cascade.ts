import { type CssDeclaration, type CssRule, parseDeclarations, parseStylesheet, unescapeLetters } from "./css.ts";
import { type Attributes, walkHtml } from "./html-walk.ts";

/** Property to value, in lower case. */
export type Style = ReadonlyMap<string, string>;

type Rule = {
  /** What an element must have: its tag, `.class` or `#id`, or `*`. */
  readonly needs: readonly string[];
  readonly specificity: number;
  readonly order: number;
  readonly declarations: readonly CssDeclaration[];
};

/** Stands for a colour set by a selector that is not worked out here. */
const UNKNOWN = "?";
export const SCREEN_WIDTH = 800;
/** These two keep the work for one element bounded. */
const MAX_RULES_PER_NAME = 16;
const MAX_DECLARATIONS_PER_RULE = 16;
const AFFECTS_VISIBILITY =
  /^(?:display|(?:content-)?visibility|opacity|color|background(?:-color|-image)?|font(?:-size)?|(?:max-)?(?:width|height)|overflow(?:-[xy])?|position|left|top|right|bottom|text-indent|margin(?:-left|-top)?|clip(?:-path)?|transform)$/;

/** The declarations that apply to each element of a document on a wide, light screen, by simple selectors only. */
export function cascadeOf(html: string): (name: string, attributes: Attributes) => Style {
  const rulesByName = new Map<string, Rule[]>();
  for (const rule of stylesheetsIn(html).flatMap(parseStylesheet).flatMap(onScreen).flatMap(simpleRules)) {
    const name = rule.needs.at(-1) ?? "*";
    rulesByName.set(name, [...(rulesByName.get(name) ?? []).slice(1 - MAX_RULES_PER_NAME), rule]);
  }

  return (name: string, attributes: Attributes): Style => {
    const classes = (attributes.class?.toLowerCase().match(/\S+/g) ?? []).map((word: string): string => `.${word}`);
    const has = new Set(["*", name, `#${attributes.id?.toLowerCase() ?? ""}`, ...classes]);
    const declarations = [...has]
      .flatMap((key: string): Rule[] => rulesByName.get(key) ?? [])
      .filter((rule: Rule): boolean => rule.needs.every((need: string): boolean => has.has(need)))
      .sort((a: Rule, b: Rule): number => a.specificity - b.specificity || a.order - b.order)
      .flatMap((rule: Rule): readonly CssDeclaration[] => rule.declarations)
      .concat(parseDeclarations(attributes.style ?? "").map(normalize))
      .sort((a: CssDeclaration, b: CssDeclaration): number => Number(a.important) - Number(b.important));
    const style = new Map<string, string>();
    for (const { property, value } of declarations) {
      style.set(property, value);
      // The shorthand resets what it covers.
      if (property === "background") for (const part of ["background-color", "background-image"]) style.delete(part);
      if (property === "font") style.delete("font-size");
    }
    return style;
  };
}

function stylesheetsIn(html: string): string[] {
  const sheets: string[] = [];
  let applies = false;
  walkHtml(html, {
    open(name: string, { media = "all" }: Attributes): void {
      applies = name === "style" && mediaApplies(media);
    },
    text(css: string): void {
      if (applies) sheets.push(css);
    },
    close(): void {
      applies = false;
    },
  });
  return sheets;
}

type StyleRule = Extract<CssRule, { kind: "style" }>;

function onScreen(rule: CssRule): StyleRule[] {
  if (rule.kind === "style") return [rule];
  return rule.name === "media" && mediaApplies(rule.condition) ? rule.rules.flatMap(onScreen) : [];
}

function mediaApplies(queries: string): boolean {
  const holds = (test: string): boolean => {
    const [, bound, width] = /^\((min|max)-(?:device-)?width:(\d+)(?:px)?\)$/.exec(test) ?? [];
    if (bound) return bound === "min" ? Number(width) <= SCREEN_WIDTH : Number(width) >= SCREEN_WIDTH;
    return /^(?:only)?(?:screen|all|)$|^\(prefers-color-scheme:light\)$/.test(test);
  };
  return queries
    .toLowerCase()
    .replace(/\s/g, "")
    .split(",")
    .some((query: string): boolean => query.split("and").every(holds));
}

function simpleRules({ selector, declarations: written }: StyleRule, order: number): Rule[] {
  const declarations = written
    .map(normalize)
    .filter(({ property }: CssDeclaration): boolean => AFFECTS_VISIBILITY.test(property))
    .slice(-MAX_DECLARATIONS_PER_RULE);
  // A rule that depends on ancestors hides nothing here, but may be what makes text stand out from its background.
  const unknownColours = declarations
    .filter(({ property }: CssDeclaration): boolean => /^(?:color|background(?:-color)?)$/.test(property))
    .map((declaration: CssDeclaration): CssDeclaration => ({ ...declaration, value: UNKNOWN }));
  return unescapeLetters(selector)
    .toLowerCase()
    .split(",")
    .flatMap((one: string): Rule[] => {
      const compounds = one
        .trim()
        .replace(/^(?:html\s+)?body\s+(?=[.#\w])/, "")
        .split(/[\s>+~]+/);
      const subject = compounds.at(-1) ?? "";
      const needs: string[] = subject.match(/^\*|[.#]?[\w-]+/g) ?? [];
      if (needs.length === 0 || needs.length > 8 || needs.join("") !== subject) return [];
      const specificity = needs.reduce((sum: number, need: string): number => sum + weightOf(need), 0);
      return [{ needs, specificity, order, declarations: compounds.length === 1 ? declarations : unknownColours }];
    });
}

function weightOf(need: string): number {
  return { "#": 100, ".": 10, "*": 0 }[need.charAt(0)] ?? 1;
}

function normalize({ property, value, important }: CssDeclaration): CssDeclaration {
  // No value that hides text is long, and a rule's values are read again for every element.
  return { property: unescapeLetters(property), value: unescapeLetters(value).toLowerCase().slice(0, 200), important };
}
