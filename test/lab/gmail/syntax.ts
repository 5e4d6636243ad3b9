// As much of IMAP's and MIME's grammar as the simulation needs. Text is latin1, so that a character is a byte.

export const quoted = (text) => `"${Buffer.from(text).toString("latin1").replace(/["\\]/g, "\\$&")}"`;
export const literal = (bytes) => `{${bytes.length}}\r\n${bytes}`;

/** Strings and nested arrays. Each `{n}` stands for the next of `literals`. */
export function parseCommand(line, literals) {
  const stack = [[]];
  for (const [token] of line.matchAll(/"(?:\\.|[^"\\])*"|[()]|[^ ()]+/g)) {
    const text = Buffer.from(token, "latin1").toString();
    if (token === "(") stack.push([]);
    else if (token === ")") stack.at(-2).push(stack.pop());
    else if (token.startsWith('"')) stack.at(-1).push(text.slice(1, -1).replace(/\\(.)/g, "$1"));
    else stack.at(-1).push(/^\{\d+\+?\}$/.test(token) ? literals.shift() : text);
  }
  return stack[0];
}

export function inSet(set, highest) {
  const ranges = set.split(",").map((range) => range.split(":").map((end) => (end === "*" ? highest : Number(end))));
  return (uid) => ranges.some(([a, b = a]) => uid >= Math.min(a, b) && uid <= Math.max(a, b));
}

export function internalDate(date) {
  const [, day, month, year, time] = date.toUTCString().split(" ");
  return `"${day}-${month}-${year} ${time} +0000"`;
}

export function parseMime(text) {
  const cut = text.indexOf("\r\n\r\n") + 4;
  const [header, body] = [text.slice(0, cut), text.slice(cut)];
  const field = (name) => new RegExp(`^${name}: *(.*)`, "im").exec(header.replace(/\r\n[ \t]+/g, " "))?.[1];
  const withParameters = (value) => [
    value.split(";")[0],
    [...value.matchAll(/; *([^=]+)="?([^";]*)/g)].flatMap((match) => match.slice(1)),
  ];
  const [type, parameters] = withParameters(field("Content-Type") ?? "text/plain");
  const boundary = type.startsWith("multipart/") && parameters[parameters.indexOf("boundary") + 1];
  const pieces = boundary ? `\r\n${body}`.split(`\r\n--${boundary}`).slice(1, -1) : [];
  const disposition = field("Content-Disposition") && withParameters(field("Content-Disposition"));
  const encoding = field("Content-Transfer-Encoding") ?? "7bit";
  return {
    header,
    body,
    type,
    parameters,
    disposition,
    encoding,
    parts: pieces.map((piece) => parseMime(piece.slice(2))),
  };
}

export function bodyStructure({ type, parameters, disposition, encoding, body, parts }) {
  const [main, sub] = type.toUpperCase().split("/").map(quoted);
  const list = (values) => (values.length > 0 ? `(${values.map(quoted).join(" ")})` : "NIL");
  if (parts.length > 0) return `(${parts.map(bodyStructure).join("")} ${sub} ${list(parameters)} NIL NIL)`;
  const lines = type.startsWith("text/") ? ` ${body.split("\n").length - 1}` : "";
  const shown = disposition ? `(${quoted(disposition[0])} ${list(disposition[1])})` : "NIL";
  return `(${main} ${sub} ${list(parameters)} NIL NIL ${quoted(encoding)} ${body.length}${lines} NIL ${shown} NIL)`;
}

export function section(text, name) {
  if (name === "") return text;
  const root = parseMime(text);
  if (name === "HEADER") return root.header;
  return name.split(".").reduce((part, number) => part.parts[number - 1] ?? part, root).body;
}
