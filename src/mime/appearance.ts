import { SCREEN_WIDTH, type Style } from "./cascade.ts";
import { blendsIn, type Colour, paint, parseColour } from "./colour.ts";
import type { Attributes } from "./html-walk.ts";

/** What decides whether an element's text can be seen. A null colour is unknown. */
export type Appearance = {
  /** Nothing inside can undo this, unlike the other fields. */
  readonly removed: boolean;
  readonly invisible: boolean;
  readonly fontSize: number;
  readonly colour: Colour | null;
  readonly background: Colour | null;
};

export const PAGE: Appearance = {
  removed: false,
  invisible: false,
  fontSize: 16,
  colour: parseColour("black"),
  background: parseColour("white"),
};

const SMALLEST_LEGIBLE_PIXELS = 4;
const SMALLEST_VISIBLE_OPACITY = 0.1;
const OFF_SCREEN_PIXELS = 500;
const PIXELS_PER_UNIT = new Map(
  Object.entries({ "": 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 37.8, mm: 3.78, rem: 16, vw: 8, vh: 8 }),
);
const INHERITED = /^(?:inherit|unset|currentcolor)$/;
const BACKGROUND_KEYWORD =
  /^(?:none|initial|inherit|unset|repeat|space|round|scroll|fixed|local|center|top|bottom|left|right|cover|contain|auto)$/;

export function isLegible({ removed, invisible, fontSize, colour, background }: Appearance): boolean {
  return !removed && !invisible && fontSize >= SMALLEST_LEGIBLE_PIXELS && !blendsIn(colour, background);
}

export function appearanceOf(name: string, attributes: Attributes, style: Style, parent: Appearance): Appearance {
  const visibility = style.get("visibility");
  const fontSize = style.get("font-size") ?? style.get("font")?.match(/(?:^|\s)(0|[\d.]+[a-z%]+)(?=[\s/])/)?.[1];
  return {
    removed: parent.removed || isRemoved(name, attributes, style),
    invisible: visibility === "hidden" || visibility === "collapse" || (parent.invisible && visibility !== "visible"),
    fontSize: fontSizeOf(fontSize ?? (name === "font" && attributes.size ? "medium" : "inherit"), parent.fontSize),
    colour: colourOf(name, attributes, style, parent.colour),
    background: backgroundOf(attributes, style, parent.background),
  };
}

function isRemoved(name: string, attributes: Attributes, style: Style): boolean {
  const value = (property: string): string => style.get(property) ?? "";
  const length = (property: string): number => pixels(value(property));
  const isTiny = (property: string): boolean => length(property) <= 1;
  const clips = /hidden|clip|auto|scroll/.test(value("overflow") + value("overflow-x") + value("overflow-y"));
  const offsets = /absolute|relative|fixed/.test(value("position")) ? ["left", "top", "right", "bottom"] : [];
  return (
    value("display") === "none" ||
    value("content-visibility") === "hidden" ||
    (attributes.hidden !== undefined && !style.has("display")) ||
    Number.parseFloat(value("opacity")) < SMALLEST_VISIBLE_OPACITY * (value("opacity").endsWith("%") ? 100 : 1) ||
    (clips && ["width", "height", "max-width", "max-height"].some(isTiny)) ||
    // A tracking pixel's description is not shown either.
    (name === "img" &&
      [attributes.width, attributes.height].some((size?: string): boolean => pixels(size ?? "") <= 1)) ||
    ["text-indent", "margin-left", "margin-top"].some(
      (property: string): boolean => length(property) <= -OFF_SCREEN_PIXELS,
    ) ||
    value("margin")
      .split(" ")
      .some((side: string): boolean => pixels(side) <= -OFF_SCREEN_PIXELS) ||
    offsets.some(
      (side: string): boolean => length(side) <= -OFF_SCREEN_PIXELS || length(side) >= 10 * OFF_SCREEN_PIXELS,
    ) ||
    /^rect\((?:[01](?:px)?[ ,]*){4}\)$/.test(value("clip")) ||
    /^(?:inset\((?:[5-9]\d|100)%\)|circle\(0(?:px|%)?\))$/.test(value("clip-path")) ||
    /scale[xy]?\(0(?:\.0\d*)?[,)]|translate[xy]?\((?:[^(),]*, ?)?-\d{4}/.test(value("transform"))
  );
}

/** NaN where the text is no length. */
function pixels(text: string, em: number = PAGE.fontSize, whole: number = SCREEN_WIDTH): number {
  const [, number, unit = ""] = /^([+-]?[\d.]+)([a-z]*|%)$/.exec(text) ?? [];
  const relative = { em, ex: em / 2, ch: em / 2, "%": whole / 100 }[unit];
  return Number(number) * (PIXELS_PER_UNIT.get(unit) ?? Number(relative));
}

function fontSizeOf(value: string, inherited: number): number {
  if (/^(?:inherit|unset|smaller|larger)$/.test(value)) return inherited;
  const size = pixels(value, inherited, inherited);
  return size >= 0 ? size : PAGE.fontSize;
}

function colourOf(name: string, attributes: Attributes, style: Style, inherited: Colour | null): Colour | null {
  const presentational =
    name === "a" && attributes.href
      ? "blue"
      : name === "font"
        ? attributes.color
        : name === "body"
          ? attributes.text
          : undefined;
  const value = style.get("color") ?? presentational?.trim().toLowerCase();
  return !value || INHERITED.test(value) ? inherited : parseColour(value);
}

function backgroundOf(attributes: Attributes, style: Style, below: Colour | null): Colour | null {
  const shorthand = style.get("background");
  // A remote image is not loaded, so it leaves the colour in place.
  const image = style.get("background-image") ?? shorthand ?? `url(${attributes.background ?? ""}`;
  if (/gradient\(|var\(|url\(["' ]*(?:cid|data):/.test(image)) return null;
  const value =
    style.get("background-color") ??
    (shorthand === undefined ? attributes.bgcolor?.trim().toLowerCase() : colourIn(shorthand));
  return !value || BACKGROUND_KEYWORD.test(value) ? below : paint(parseColour(value), below);
}

function colourIn(shorthand: string): string | undefined {
  return shorthand
    .replace(/url\([^)]*\)?/g, " ")
    .match(/[a-z]+\([^)]*\)|[^\s,/]+/g)
    ?.find((word: string): boolean => !BACKGROUND_KEYWORD.test(word) && !/^[\d.]|^[^(]*-/.test(word));
}
