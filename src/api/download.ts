import { create as contentDisposition } from "content-disposition";
import type { RawReply } from "./route.ts";

/** Types that no browser runs. Anything else is served as plain bytes, whatever its sender called it. */
const INERT_TYPE =
  /^(?:image\/(?:png|jpeg|gif|webp|avif|bmp|tiff|heic)|(?:audio|video)\/[\w.-]+|text\/(?:plain|csv|calendar|vcard)|message\/rfc822|application\/(?:pdf|zip|gzip|json|msword|vnd\.(?:ms-|openxmlformats-|oasis\.)[\w.-]+))$/;
const MAX_FILENAME_LENGTH = 200;

/** Serves a sender's bytes so that a browser saves them, and could not run them if it did not. */
export function download(content: Uint8Array, contentType: string, filename: string): RawReply {
  const safeName = [...filename.replace(/[\p{Cc}\p{Cf}\p{Cs}/\\]/gu, "_")].slice(-MAX_FILENAME_LENGTH).join("");
  return {
    headers: {
      "content-type": INERT_TYPE.test(contentType) ? contentType : "application/octet-stream",
      "content-disposition": contentDisposition(safeName),
      "content-security-policy": "sandbox; default-src 'none'; frame-ancestors 'none'",
    },
    body: Buffer.from(content.buffer, content.byteOffset, content.length),
  };
}
