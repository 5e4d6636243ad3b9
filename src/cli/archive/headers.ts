const MAX_HEADER_BYTES = 256 * 1024;

/** The header block of a message with CRLF line ends, one character per byte. */
export function headerBlock(raw: Buffer): string {
  const end = raw.subarray(0, MAX_HEADER_BYTES).indexOf("\r\n\r\n");
  return raw.toString("latin1", 0, end === -1 ? MAX_HEADER_BYTES : end + 2);
}

/** Matches whole fields, folded lines included (RFC 5322 section 2.2.3). `names` is a regular expression. */
export function fieldPattern(names: string): RegExp {
  return new RegExp(`(?<=^|\\n)(${names}):([^\\n]*(?:\\n[ \\t][^\\n]*)*)\\n`, "gi");
}

/** The topmost value of each field that `pattern` matches, by lower-case name. */
export function readFields(block: string, pattern: RegExp): Map<string, string> {
  const fields = new Map<string, string>();
  for (const [, name = "", value = ""] of block.matchAll(pattern)) {
    const key = name.toLowerCase();
    if (!fields.has(key)) fields.set(key, Buffer.from(value, "latin1").toString().replaceAll("\r\n", "").trim());
  }
  return fields;
}
