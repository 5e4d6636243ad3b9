import { type UseQueryOptions, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { client } from "../app/daemon.ts";
import { queries } from "../app/queries.ts";
import type { Message } from "../triage/plan.ts";

export type Detail = Schemas["MessageDetailState"];
export type Attachment = Detail["attachments"][number];

/** A content token names one version for ever. Its flags and mailboxes go out of date, so read those off the replica. */
const UNCHANGING = { staleTime: Infinity, gcTime: 15_000 };

export function readDetail(accountId: string, messageId: string): Promise<Detail> {
  return client.get("/v1/accounts/{accountId}/messages/{messageId}", { path: { accountId, messageId } });
}

export function detailQuery({ accountId, id, bodyToken }: Message): UseQueryOptions<Detail> {
  return { ...UNCHANGING, queryKey: ["message", id, bodyToken], queryFn: () => readDetail(accountId, id) };
}

export function prefetchDetail(message: Message): void {
  void queries.prefetchQuery(detailQuery(message));
}

/** The blob has the type that the daemon served, which is never one that a browser would run. */
function attachmentQuery(
  { accountId, id: messageId, attachmentToken }: Message,
  attachmentId: string,
): UseQueryOptions<Blob> {
  const route = "/v1/accounts/{accountId}/messages/{messageId}/attachments/{attachmentId}";
  return {
    ...UNCHANGING,
    queryKey: ["attachment", messageId, attachmentToken, attachmentId],
    queryFn: async () => (await client.open(route, { path: { accountId, messageId, attachmentId } })).blob(),
  };
}

export function readAttachment(message: Message, { id }: Attachment): Promise<Blob> {
  return queries.fetchQuery(attachmentQuery(message, id));
}

export function useAttachment(
  message: Message,
  { id }: Attachment,
  enabled = true,
): { blob?: Blob; error: Error | null } {
  const { data, error } = useQuery({ ...attachmentQuery(message, id), enabled });
  return { blob: data, error };
}

export function useObjectUrl(blob: Blob | undefined): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (!blob) return;
    const made = URL.createObjectURL(blob);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [blob]);
  return blob && url;
}

export function download(blob: Blob, filename: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** RFC 2392: a `cid:` address is the Content-ID, percent-encoded or, in practice, not. */
export function cidAddresses(contentId: string): string[] {
  const encoded = encodeURIComponent(contentId.toWellFormed());
  return [...new Set([contentId, encoded, encoded.replace("%40", "@")])].map((id) => `cid:${id}`);
}

export function isShownIn(html: string | null, contentId: string | null | undefined): contentId is string {
  return !!contentId && cidAddresses(contentId).some((address) => html?.includes(address));
}
