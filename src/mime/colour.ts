type Rgba = readonly [red: number, green: number, blue: number, alpha: number];
/** A name stands for itself where its value is not listed here. */
export type Colour = Rgba | string;

/** The basic colours, and those close enough to white or black to pass for them. */
const NAMED = new Map(
  `transparent:0000 black:000 white:fff red:f00 lime:0f0 blue:00f yellow:ff0 aqua:0ff cyan:0ff fuchsia:f0f magenta:f0f
  gray:808080 grey:808080 silver:c0c0c0 maroon:800000 olive:808000 green:008000 purple:800080 teal:008080 navy:000080
  orange:ffa500 snow:fffafa ivory:fffff0 azure:f0ffff whitesmoke:f5f5f5 ghostwhite:f8f8ff floralwhite:fffaf0
  mintcream:f5fffa aliceblue:f0f8ff seashell:fff5ee honeydew:f0fff0 lavenderblush:fff0f5`
    .split(/\s+/)
    .map((entry: string): [string, string] => [
      entry.slice(0, entry.indexOf(":")),
      entry.slice(entry.indexOf(":") + 1),
    ]),
);
/** Out of 255, in every channel. */
const SMALLEST_VISIBLE_DIFFERENCE = 20;

/** Takes lower case. Null where the text is no colour that can be worked out here. */
export function parseColour(text: string): Colour | null {
  const hex = /^#?((?:[\da-f]{3}){1,2}|(?:[\da-f]{4}){1,2})$/.exec(NAMED.get(text) ?? text)?.[1];
  if (hex) {
    const digits = hex.length <= 4 ? hex.replace(/./g, "$&$&") : hex;
    const [red = 0, green = 0, blue = 0, alpha = 255] = Buffer.from(digits, "hex");
    return [red, green, blue, alpha / 255];
  }
  const call = /^(rgb|hsl)a?\(([\d\s.,%/]|deg){1,80}\)$/.exec(text)?.[1];
  if (!call) return /^[a-z]+$/.test(text) ? text : null;
  const [first = "0", second = "0", third = "0", alpha = "1"] = text.match(/[\d.]+%?/g) ?? [];
  const opacity = Math.min(amount(alpha, 1), 1);
  if (call === "rgb") return [amount(first, 255), amount(second, 255), amount(third, 255), opacity];
  // CSS Color 4, 7.1.
  const lightness = Number.parseFloat(third) / 100;
  const chroma = (Number.parseFloat(second) / 100) * Math.min(lightness, 1 - lightness);
  const channel = (offset: number): number => {
    const sector = (offset + Number.parseFloat(first) / 30) % 12;
    return 255 * (lightness - chroma * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  };
  return [channel(0), channel(8), channel(4), opacity];
}

function amount(text: string, full: number): number {
  return Number.parseFloat(text) * (text.endsWith("%") ? full / 100 : 1);
}

/** What `top` looks like when painted on `below`; null stands for unknown. */
export function paint(top: Colour | null, below: Colour | null): Colour | null {
  if (top === null || typeof top === "string" || top[3] === 1) return top;
  if (top[3] === 0) return below;
  if (below === null || typeof below === "string") return null;
  const mix = (channel: 0 | 1 | 2): number => top[channel] * top[3] + below[channel] * (1 - top[3]);
  return [mix(0), mix(1), mix(2), 1];
}

export function blendsIn(text: Colour | null, background: Colour | null): boolean {
  if (Array.isArray(text) && text[3] === 0) return true;
  const painted = paint(text, background);
  if (painted === null || background === null) return false;
  if (typeof painted === "string" || typeof background === "string") return painted === background;
  return ([0, 1, 2] as const).every(
    (channel: 0 | 1 | 2): boolean => Math.abs(painted[channel] - background[channel]) < SMALLEST_VISIBLE_DIFFERENCE,
  );
}
