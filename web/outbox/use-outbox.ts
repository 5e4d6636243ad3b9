import { useQuery } from "@tanstack/react-query";
import type { Schemas } from "../../src/client/index.ts";
import { client, useReplica } from "../app/daemon.ts";
import { preferences } from "../app/preferences.ts";
import { LIVE } from "../app/queries.ts";
import { useStore } from "../app/store.ts";
import { fullDate } from "../ui/format.ts";

export type Outgoing = Schemas["MutationState"] & { readonly accountId: string };

const QUESTIONS = [
  { kind: "send" },
  { kind: "send", status: "pending" },
  { status: "uncertain" },
  { status: "failed" },
] as const;
const SOON_MS = 60_000;

/** A retry that fails again is news again. */
export function outcomeId({ accountId, clientMutationId, settledSeq }: Outgoing): string {
  return `${accountId} ${clientMutationId} ${settledSeq}`;
}

async function readOutbox(accountId: string): Promise<Outgoing[]> {
  const pages = await Promise.all(
    QUESTIONS.map((query) =>
      client.get("/v1/accounts/{accountId}/mutations", { path: { accountId }, query: { ...query, limit: 100 } }),
    ),
  );
  const all = [...new Map(pages.flatMap(({ items }) => items).map((item) => [item.clientMutationId, item])).values()];
  const isSentAgain = (old: Schemas["MutationState"]): boolean =>
    old.kind === "send" &&
    all.some(
      ({ kind, entityId, appliedSeq, status }) =>
        kind === "send" && status !== "cancelled" && entityId === old.entityId && appliedSeq > old.appliedSeq,
    );
  return all
    .filter(({ status, failures }) => status !== "cancelled" && (status !== "confirmed" || failures.length > 0))
    .filter((item) => !isSentAgain(item))
    .map((item) => ({ ...item, accountId }));
}

/** Mail that has not gone yet, and whatever went wrong and has not been dismissed. Newest first. */
export function useOutbox(): Outgoing[] {
  const accountIds = useReplica("accounts").map(({ id }) => id);
  const { dismissed } = useStore(preferences);
  const { data = [] } = useQuery({
    ...LIVE,
    queryKey: ["outbox", accountIds],
    queryFn: async () =>
      (await Promise.all(accountIds.map(readOutbox))).flat().sort((left, right) => right.appliedSeq - left.appliedSeq),
  });
  return data.filter((item) => !dismissed.includes(outcomeId(item)));
}

export function sendStatus({ status, sendAt }: Outgoing): { label: string; tone: "neutral" | "warning" | "danger" } {
  if (status === "failed") return { label: "Not sent", tone: "danger" };
  if (status === "uncertain") return { label: "May have been sent", tone: "warning" };
  if (status === "confirmed") return { label: "Sent to some", tone: "warning" };
  const isLater = sendAt && Date.parse(sendAt) > Date.now() + SOON_MS;
  return { label: isLater ? `Scheduled for ${fullDate(sendAt)}` : "Waiting to be sent", tone: "neutral" };
}
