/** Tags may hold spaces and accents, and IMAP keywords are atoms (RFC 9051 section 9). Other bytes become `=xx`. */
export function encodeAtom(keyword: string): string {
  return keyword.replace(/[^!-~]+|[(){%*"\\\]]|=(?=[0-9a-f]{2})/gi, (run) =>
    Array.from(new TextEncoder().encode(run), (byte) => `=${byte.toString(16).padStart(2, "0")}`).join(""),
  );
}

/** An atom that `encodeAtom` would not have written is another client's own, and stays as it is. */
export function decodeAtom(atom: string): string {
  const decoded = atom.replace(/(?:=[0-9a-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split("="), (hex) => Number.parseInt(hex, 16))),
  );
  return encodeAtom(decoded).toLowerCase() === atom.toLowerCase() ? decoded : atom;
}
