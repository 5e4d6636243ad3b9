import { useInfiniteQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { client } from "../app/daemon.ts";
import { pathOf } from "../app/place.ts";
import { Button } from "../ui/button.tsx";
import { fullDate } from "../ui/format.ts";
import { Empty, Loading, Section } from "../ui/layout.tsx";
import { Badge, ErrorNotice } from "../ui/notice.tsx";
import { reachOf, useTokens } from "./agents.tsx";
import { POLL_MS } from "./parts.tsx";

function inWords(operationId: string): string {
  return operationId
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/^./, (letter) => letter.toUpperCase());
}

export function Audit({ tokenId }: { tokenId: string }): ReactNode {
  const token = useTokens().data?.items.find(({ id }) => id === tokenId);
  const { data, error, hasNextPage, fetchNextPage, isFetchingNextPage } = useInfiniteQuery({
    queryKey: ["audit", tokenId],
    queryFn: ({ pageParam: cursor }) => client.get("/v1/audit", { query: { tokenId, cursor } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    refetchInterval: ({ state }) => state.data?.pages.length === 1 && POLL_MS,
  });
  const entries = data?.pages.flatMap(({ items }) => items);
  return (
    <Section title={token ? `Activity of ${token.name}` : "Activity"} lead={token && reachOf(token)}>
      <ErrorNotice error={error} />
      {!entries && !error && <Loading />}
      {entries?.length === 0 && (
        <Empty icon={History} title="No requests yet" lead="What it does, and what it is refused, will show here." />
      )}
      {!!entries?.length && (
        <table className="audit">
          <thead>
            <tr>
              <th>When</th>
              <th>Request</th>
              <th>Outcome</th>
            </tr>
          </thead>
          <tbody>
            {entries.map(
              ({ requestId, at, operationId, resource: { messageId }, status, errorCode, moreMessageIds }) => (
                <tr key={requestId + operationId}>
                  <td className="muted">{fullDate(at)}</td>
                  <td>
                    {messageId ? (
                      <Link href={`~${pathOf({ kind: "search", q: `id:${messageId} in:anywhere` })}`}>
                        {inWords(operationId)}
                      </Link>
                    ) : (
                      inWords(operationId)
                    )}
                    {moreMessageIds && ` and ${moreMessageIds.length} more`}
                  </td>
                  <td>
                    {status < 400 ? (
                      <Badge tone="success">Allowed</Badge>
                    ) : status === 401 || status === 403 ? (
                      <Badge tone="danger">Refused</Badge>
                    ) : (
                      <Badge tone="warning">{errorCode?.replaceAll("_", " ") ?? status}</Badge>
                    )}
                  </td>
                </tr>
              ),
            )}
          </tbody>
        </table>
      )}
      {hasNextPage && (
        <Button busy={isFetchingNextPage} onClick={() => fetchNextPage()}>
          Show older requests
        </Button>
      )}
    </Section>
  );
}
