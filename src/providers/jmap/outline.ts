import { buildSkeleton, isBodyText } from "../../mime/skeleton.ts";
import type { PartOutline } from "../../model/parsed-message.ts";

/** RFC 8621 4.1.4. */
export type Part = Readonly<Record<"partId" | "blobId" | "name" | "charset" | "disposition" | "cid", string | null>> & {
  readonly type: string;
  readonly size: number;
  readonly "header:Content-Type": string | null;
  readonly subParts?: readonly Part[] | null;
};
export const PART_PROPERTIES = [
  "partId",
  "blobId",
  "name",
  "charset",
  "disposition",
  "cid",
  "type",
  "size",
  "header:Content-Type",
  "subParts",
];

type Value = { readonly value: string; readonly isEncodingProblem?: boolean; readonly isTruncated?: boolean };

export const SHOWN_HEADERS = ["subject", "from", "to", "cc"] as const;

export type Described = Readonly<Record<(typeof SHOWN_HEADERS)[number], ArrayLike<unknown> | null>> & {
  readonly headers: readonly { readonly name: string; readonly value: string }[];
  readonly bodyStructure: Part;
  readonly bodyValues: Readonly<Record<string, Value>>;
};

/** The server puts this in the place of bytes that are not UTF-8 (RFC 8621 4.1.2.1). */
const REPLACEMENT = "\uFFFD";

/** Whether the server lost something in reading the message, so that only its bytes will do. */
export function isMisread(email: Described): boolean {
  const { headers, bodyStructure, bodyValues } = email;
  const leaves = leavesOf(bodyStructure);
  const names = new Set(headers.map(({ name }) => name.toLowerCase()));
  return (
    [...headers.map(({ value }) => value), ...leaves.map(({ name }) => name)].some((text) =>
      text?.includes(REPLACEMENT),
    ) ||
    // Cyrus leaves a header with such bytes out of the list.
    SHOWN_HEADERS.some((name) => !names.has(name) && email[name]?.length) ||
    // It finds no text at all where a boundary is broken.
    leaves.every(({ partId }) => bodyValues[partId ?? ""]?.value === "")
  );
}

/** The text parts for which the server's decoded value will not do. One with a name may be saved as a file. */
export function partsToDownload({ bodyStructure, bodyValues }: Described): Part[] {
  return leavesOf(bodyStructure).filter((part) => {
    const value = bodyValues[part.partId ?? ""];
    return isBodyText(describe(part)) && (!value || value.isTruncated || value.isEncodingProblem || part.name);
  });
}

/** `downloaded` holds parts as they are in the message, with only the transfer encoding undone. */
export function skeletonOf(email: Described, downloaded: ReadonlyMap<Part, Uint8Array>): Uint8Array {
  const outlineOf = (part: Part): PartOutline => {
    const outline = describe(part);
    if (isMultipart(part)) return { ...outline, children: part.subParts?.map(outlineOf) };
    if (!isBodyText(outline)) return outline;
    const body = downloaded.get(part);
    if (body) return { ...outline, body };
    return { ...outline, charset: "utf-8", body: Buffer.from(email.bodyValues[part.partId ?? ""]?.value ?? "") };
  };
  const header = email.headers.map(({ name, value }) => `${name}:${value}\r\n`).join("");
  return buildSkeleton(Buffer.from(header), outlineOf(email.bodyStructure));
}

function leavesOf(part: Part): Part[] {
  return isMultipart(part) ? (part.subParts ?? []).flatMap(leavesOf) : [part];
}

function isMultipart({ type, subParts }: Part): boolean {
  return /^multipart\//i.test(type) && Boolean(subParts?.length);
}

function describe({ type, charset, name, disposition, cid, size, ...part }: Part): PartOutline {
  const flow = (part["header:Content-Type"] ?? "").toLowerCase().matchAll(/;\s*(format|delsp)\s*=\s*"?(\w+)/g);
  return {
    contentType: type,
    charset: charset ?? undefined,
    parameters: Object.fromEntries([...flow].map(([, parameter, value]) => [parameter, value])),
    filename: name ?? undefined,
    disposition: disposition ?? undefined,
    contentId: cid ? `<${cid}>` : undefined,
    size,
  };
}
