/** Where the user is. All of it is in the URL: `/inbox/{conversation}?draft={key}`, `/search?q=…`. */
import { useMemo } from "react";
import { navigate, usePathname, useSearch } from "wouter/use-browser-location";

export type View =
  { readonly kind: "smart" | "mailbox"; readonly id: string } | { readonly kind: "search"; readonly q: string };

export type Place = { readonly view: View; readonly conversationId?: string; readonly draftKey?: string };

export const INBOX: View = { kind: "smart", id: "inbox" };
const BUILT_IN = ["inbox", "unread", "flagged"];

export function pathOf(view: View, conversationId?: string, draftKey?: string): string {
  const folder =
    view.kind === "mailbox" ? "/mailbox" : view.kind === "smart" && !BUILT_IN.includes(view.id) ? "/saved" : "";
  const path = `${folder}/${view.kind === "search" ? "search" : view.id}${conversationId ? `/${conversationId}` : ""}`;
  const query = new URLSearchParams({
    ...(view.kind === "search" && { q: view.q }),
    ...(draftKey && { draft: draftKey }),
  });
  return query.size > 0 ? `${path}?${query}` : path;
}

/** Null on the screens that show no mail. */
function placeAt(pathname: string, search: string): Place | null {
  const [, first = "", second, third] = pathname.split("/");
  const query = new URLSearchParams(search);
  const at = (view: View, conversationId?: string): Place => ({
    view,
    conversationId: conversationId || undefined,
    draftKey: query.get("draft") ?? undefined,
  });
  if (BUILT_IN.includes(first)) return at({ kind: "smart", id: first }, second);
  if (first === "search") return at({ kind: "search", q: query.get("q") ?? "" }, second);
  if (second && (first === "mailbox" || first === "saved"))
    return at({ kind: first === "saved" ? "smart" : first, id: second }, third);
  return null;
}

export function usePlace(): Place | null {
  const [pathname, search] = [usePathname(), useSearch()];
  return useMemo(() => placeAt(pathname, search), [pathname, search]);
}

export function currentPlace(): Place {
  return placeAt(location.pathname, location.search) ?? { view: INBOX };
}

/** Opens something in the present view, or with nothing given goes back to its list. */
export function show({ conversationId, draftKey }: Omit<Place, "view">, options?: { replace: boolean }): void {
  const path = pathOf(currentPlace().view, conversationId, draftKey);
  if (path !== location.pathname + location.search) navigate(path, options);
}
