/** Finds the draft that a key in the URL stands for: one in memory, one kept by the browser, or one of the daemon's. */
import { useQuery } from "@tanstack/react-query";
import { del, entries } from "idb-keyval";
import { useEffect, useSyncExternalStore } from "react";
import { navigate } from "wouter/use-browser-location";
import { notFound } from "../../src/model/errors.ts";
import { INBOX, pathOf } from "../app/place.ts";
import { queries } from "../app/queries.ts";
import { Store, useStore } from "../app/store.ts";
import { readDetail } from "../thread/content.ts";
import { toast } from "../ui/toast.tsx";
import { draftFrom } from "./draft.ts";
import { readIdentities } from "./identities.ts";
import { type KeptDraft, keyOf, Session } from "./session.ts";

const sessions = new Store<readonly Session[]>([]);
const onScreen = new Set<Session>();

export function register(session: Session): Session {
  sessions.update((all) => [...all, session]);
  return session;
}

function isCalled(key: string | undefined, ownKey: string, { saved }: KeptDraft): boolean {
  return key === ownKey || (saved !== null && key === keyOf(saved));
}

function find(all: readonly Session[], key: string | undefined): Session | undefined {
  return all.findLast((session) => isCalled(key, session.key, session.getSnapshot()));
}

async function load(key: string): Promise<Session> {
  const kept = (await entries<string, KeptDraft>()).find((entry) => isCalled(key, ...entry));
  if (kept) return register(new Session(...kept, true));
  const [accountId, messageId] = (sessionStorage.getItem(key) ?? key).split("~");
  if (!accountId || !messageId) throw notFound("draft");
  const [detail, identities] = await Promise.all([readDetail(accountId, messageId), readIdentities(accountId)]);
  if (!detail.keywords.includes("$draft")) throw notFound("draft");
  return register(
    new Session(key, { draft: await draftFrom(detail, identities), saved: { accountId, messageId } }, false),
  );
}

/** Saves a draft that has left the screen, and lets go of it once the daemon has it. */
async function release(session: Session): Promise<void> {
  const isSaved = session.getSnapshot().phase === "ended" || (await session.save());
  if (onScreen.has(session)) return;
  const open = (): void => navigate(pathOf(INBOX, undefined, session.key));
  if (isSaved) {
    sessions.update((all) => all.filter((other) => other !== session));
    await del(session.key);
  } else
    toast("A draft could not be saved. It is kept in this browser.", {
      isFailure: true,
      action: { label: "Open", run: open },
    });
  await queries.invalidateQueries({ queryKey: ["kept-drafts"] });
}

export function useSession(key: string): { session: Session | undefined; error: Error | null } {
  const session = find(useStore(sessions), key);
  const { error } = useQuery({
    queryKey: ["draft", key],
    queryFn: () => load(key).then(() => null),
    enabled: !session,
    gcTime: 0,
  });
  useEffect(() => {
    if (!session) return;
    onScreen.add(session);
    return () => {
      onScreen.delete(session);
      void release(session);
    };
  }, [session]);
  return { session, error };
}

const NEVER = (): (() => void) => () => {};

/** The message that the draft with this key is saved as, once it is. */
export function useDraftId(key: string | undefined): string | undefined {
  const session = find(useStore(sessions), key);
  return useSyncExternalStore(session?.subscribe ?? NEVER, () => session?.getSnapshot().saved?.messageId);
}

/** The drafts that only this browser has, such as those of a tab that was closed while the daemon was away. */
export function useKeptDrafts(): [string, KeptDraft][] {
  const { data = [] } = useQuery({ queryKey: ["kept-drafts"], queryFn: () => entries<string, KeptDraft>() });
  const open = useStore(sessions).filter((session) => !session.getSnapshot().error);
  return data.filter(([key]) => !find(open, key));
}
