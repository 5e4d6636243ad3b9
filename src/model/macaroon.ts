// First-party macaroons in the libmacaroons V2 binary format, as unpadded base64url. This file runs in browsers too.
// A macaroon has exactly one spelling here: no location (the signature does not cover it) and shortest lengths.

import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { utf8fromString, utf8toString } from "@exodus/bytes/utf8.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { ApiError } from "./errors.ts";

export type Macaroon = { readonly identifier: string; readonly caveats: string[]; readonly signature: Uint8Array };

const MAX_TOKEN_LENGTH = 8192;
const VERSION = 2;
const END_OF_SECTION = 0;
const IDENTIFIER_FIELD = 2;
const SIGNATURE_FIELD = 6;
const SIGNATURE_BYTES = 32;
const KEY_GENERATOR = utf8fromString("macaroons-key-generator");

function chain(key: Uint8Array, texts: string[]): Uint8Array {
  return texts.reduce((signature, text) => hmac(sha256, signature, utf8fromString(text)), key);
}

function sign(rootKey: Uint8Array, identifier: string, caveats: string[]): Uint8Array {
  return chain(hmac(sha256, KEY_GENERATOR, rootKey), [identifier, ...caveats]);
}

function varint(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...varint(value >>> 7)];
}

function field(type: number, content: Uint8Array): number[] {
  return [type, ...varint(content.length), ...content];
}

function encode({ identifier, caveats, signature }: Macaroon): string {
  const sections = [identifier, ...caveats].flatMap((text) => [
    ...field(IDENTIFIER_FIELD, utf8fromString(text)),
    END_OF_SECTION,
  ]);
  return toBase64url(Uint8Array.from([VERSION, ...sections, END_OF_SECTION, ...field(SIGNATURE_FIELD, signature)]));
}

function encodeWithinLimit(macaroon: Macaroon): string {
  const token = encode(macaroon);
  if (token.length <= MAX_TOKEN_LENGTH) return token;
  throw new ApiError("invalid_request", `These caveats make the token longer than ${MAX_TOKEN_LENGTH} characters.`);
}

/** Checks nothing of the framing: the caller does so by encoding the result again. */
function readSections(bytes: Uint8Array): string[] {
  const texts: string[] = [];
  let offset = 1;
  while (bytes[offset] === IDENTIFIER_FIELD) {
    // Two bytes hold any length that fits in a token.
    const [low = 0, high = 0] = bytes.subarray(offset + 1, offset + 3);
    const start = offset + (low < 0x80 ? 2 : 3);
    const end = start + (low < 0x80 ? low : (low & 0x7f) | (high << 7));
    texts.push(utf8toString(bytes.subarray(start, end)));
    offset = end + 1;
  }
  return texts;
}

/** Null for anything but a canonical first-party macaroon. Trust the result only after `verifyMacaroon`. */
export function decodeMacaroon(token: string): Macaroon | null {
  if (token.length > MAX_TOKEN_LENGTH) return null;
  try {
    const bytes = fromBase64url(token);
    const [identifier, ...caveats] = readSections(bytes);
    if (identifier === undefined) return null;
    const macaroon = { identifier, caveats, signature: bytes.slice(-SIGNATURE_BYTES) };
    return encode(macaroon) === token ? macaroon : null;
  } catch {
    // Not base64url, or not UTF-8.
    return null;
  }
}

export function mintMacaroon(rootKey: Uint8Array, identifier: string, caveats: string[]): string {
  return encodeWithinLimit({ identifier, caveats, signature: sign(rootKey, identifier, caveats) });
}

/** Narrows a token. It takes no key, so any holder can do it offline. */
export function addCaveats(token: string, caveats: string[]): string {
  const macaroon = decodeMacaroon(token);
  if (!macaroon) throw new ApiError("invalid_request", "This is not a letterd token. Check that it was copied whole.");
  return encodeWithinLimit({
    identifier: macaroon.identifier,
    caveats: [...macaroon.caveats, ...caveats],
    signature: chain(macaroon.signature, caveats),
  });
}

/** Checks the signature, in a time that does not depend on where it differs. The caveats are the caller's to check. */
export function verifyMacaroon(rootKey: Uint8Array, { identifier, caveats, signature }: Macaroon): boolean {
  const expected = sign(rootKey, identifier, caveats);
  const lengthDifference = expected.length ^ signature.length;
  return (
    expected.reduce((difference, byte, index) => difference | (byte ^ (signature[index] ?? 0)), lengthDifference) === 0
  );
}
