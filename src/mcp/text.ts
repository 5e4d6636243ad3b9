/** Cuts text to fit an agent's context. Offsets count UTF-16 units, and no cut splits a character. */
import Type from "typebox";
import { ApiError } from "../model/errors.ts";
import { described, nullable } from "../model/schema.ts";

export const DEFAULT_CHARACTERS = 12_000;

export const maxCharacters = Type.Optional(
  Type.Integer({ minimum: 500, maximum: 100_000, description: `${DEFAULT_CHARACTERS} by default.` }),
);

export const textPaging = {
  offset: Type.Optional(Type.Integer({ minimum: 0, description: "The `nextOffset` of the page before." })),
  maxCharacters,
};

export const textPageFields = {
  untrustedText: Type.String(),
  totalCharacters: Type.Integer(),
  nextOffset: described("Where the text goes on, or null at its end.", nullable(Type.Integer())),
};

type TextPage = { untrustedText: string; totalCharacters: number; nextOffset: number | null };

export function pageOf(text: string, paging: { offset?: number; maxCharacters?: number }): TextPage {
  const { offset = 0, maxCharacters = DEFAULT_CHARACTERS } = paging;
  if (offset > text.length)
    throw new ApiError("invalid_request", `"offset" is past the end of the text, which has ${text.length} characters.`);
  const end = boundaryAt(text, offset + maxCharacters);
  return {
    untrustedText: text.slice(boundaryAt(text, offset), end),
    totalCharacters: text.length,
    nextOffset: end < text.length ? end : null,
  };
}

export function clipped(text: string, length: number, start: number = 0): string {
  const part = text.slice(boundaryAt(text, start), boundaryAt(text, start + length));
  return `${start > 0 ? "…" : ""}${part}${start + length < text.length ? "…" : ""}`;
}

function boundaryAt(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}
