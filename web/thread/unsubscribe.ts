import { client } from "../app/daemon.ts";
import { writeTo } from "../compose/start.ts";
import { confirm } from "../ui/dialog.tsx";
import { nameOf } from "../ui/format.ts";
import { toast } from "../ui/toast.tsx";
import type { Detail } from "./content.ts";

/** The best way to leave the list that a message came from (RFC 2369, RFC 8058), if it names one. */
export function unsubscriberFor({ id: messageId, accountId, from, headers }: Detail): (() => unknown) | undefined {
  const header = (wanted: string): string =>
    headers.flatMap(({ name, value }) => (name.toLowerCase() === wanted ? value : [])).join();
  const addresses: string[] =
    header("list-unsubscribe")
      .replace(/\s/g, "")
      .match(/(?<=<)[^<>]+(?=>)/g) ?? [];
  const page = addresses.map((address) => URL.parse(address)).find((url) => url && /^https?:$/.test(url.protocol));
  const mailto = addresses.find((address) => /^mailto:/i.test(address));
  const agree = (text: string, action: string): Promise<boolean> =>
    confirm({ title: `Unsubscribe from ${nameOf(from)}?`, text, action });

  if (page?.protocol === "https:" && /one-click/i.test(header("list-unsubscribe-post"))) {
    return async () => {
      if (!(await agree(`letterd will ask ${page.hostname} to stop sending you this mail.`, "Unsubscribe"))) return;
      await client.post("/v1/accounts/{accountId}/messages/{messageId}/unsubscribe", {
        path: { accountId, messageId },
      });
      toast("Unsubscribed.");
    };
  }
  if (mailto) return () => writeTo(mailto, accountId);
  if (!page) return undefined;
  return async () => {
    if (await agree(`This list is left on its own page, at ${page.hostname}.`, "Open the page"))
      window.open(page, "_blank", "noopener,noreferrer");
  };
}
