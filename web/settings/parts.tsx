import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { replica, useReplica } from "../app/daemon.ts";
import { queries } from "../app/queries.ts";
import { Button } from "../ui/button.tsx";
import { Select } from "../ui/field.tsx";
import { Empty, Loading, Rows } from "../ui/layout.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { toastError } from "../ui/toast.tsx";

/** No event tells of these, so they are asked for again while they are on the screen. */
export const POLL_MS = 3000;

export function useSetting<Value>(key: string, read: () => Promise<Value>): UseQueryResult<Value> {
  return useQuery({ queryKey: ["settings", key], queryFn: read, refetchInterval: POLL_MS });
}

/** Waits for a change, and then for the screen to show it. */
export async function changed<Result>(change: Promise<Result>): Promise<Result> {
  const result = await change;
  await queries.invalidateQueries({ queryKey: ["settings"] });
  return result;
}

/** For a button that has no dialog to show a failure in. */
export function attempt(change: Promise<unknown>): void {
  changed(change).catch(toastError);
}

/** A form's values, and for each the props of its field. */
export function useFields<Values extends object>(
  start: Values,
): [
  Values,
  <Name extends keyof Values>(name: Name) => { value: Values[Name]; onChange: (value: Values[Name]) => void },
] {
  const [values, setValues] = useState(start);
  return [
    values,
    (name) => ({ value: values[name], onChange: (value) => setValues((old) => ({ ...old, [name]: value })) }),
  ];
}

/** Text that was left as it came gives the `original` list, whose items may hold commas. */
export function commaList(text: string, original: string[] = []): string[] {
  return text === original.join(", ")
    ? original
    : text
        .split(",")
        .map((item) => item.trim())
        .filter(Boolean);
}

export function accountName(accountId: string): string {
  return replica.getSnapshot().accounts.find(({ id }) => id === accountId)?.name ?? "a removed account";
}

/** The empty value stands for all of them. */
export function AccountSelect(props: { value: string; onChange: (accountId: string) => void }): ReactNode {
  return (
    <Select label="Account" {...props}>
      <option value="">All accounts</option>
      {useReplica("accounts").map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
}

type ListingProps<Item> = {
  query: UseQueryResult<{ items: Item[] }>;
  empty: { icon: LucideIcon; title: string; lead?: string };
  children: (item: Item, index: number, all: Item[]) => ReactNode;
};

export function Listing<Item>({ query: { data, error }, empty, children }: ListingProps<Item>): ReactNode {
  if (!data) return error ? <ErrorNotice error={error} /> : <Loading />;
  return data.items.length === 0 ? <Empty {...empty} /> : <Rows>{data.items.map(children)}</Rows>;
}

const SUSPENSIONS = {
  token_revoked: "the token that made it was revoked",
  token_expired: "the token that made it has expired",
  queue_full: "too many events are waiting",
};

export function Suspended({
  reason,
  onResume,
}: {
  reason: Schemas["RuleState"]["suspended"];
  onResume: () => void;
}): ReactNode {
  return (
    reason && (
      <Notice tone="warning" actions={<Button onClick={onResume}>Resume</Button>}>
        Suspended: {SUSPENSIONS[reason]}.
      </Notice>
    )
  );
}
