import type { MailboxState } from "../model/mailbox.ts";
import type { MessageSummaryState } from "../model/message.ts";
import { readFrames } from "./frames.ts";
import type { Client } from "./http.ts";
import { DEFAULT_SILENCE_MS, type Patience } from "./patience.ts";

type States = { message: MessageSummaryState; mailbox: MailboxState };

export type Snapshot<State> = { readonly items: State[]; readonly seq: number; readonly stateToken: string };

/** The state of a scope at one `seq`: all of it, or an error. */
export function readSnapshot<Type extends keyof States>(
  client: Client,
  scope: { accountId: string; objectType: Type; mailboxId?: string; messageId?: string },
  { signal = new AbortController().signal, silenceMs = DEFAULT_SILENCE_MS }: Partial<Patience> = {},
): Promise<Snapshot<States[Type]>> {
  const items: States[Type][] = [];
  return readFrames(client, { ...scope, mode: "snapshot" }, { signal, silenceMs }, (frames) => {
    for (const { name, data } of frames) {
      if (name === "snapshot.assertion") items.push(data.after as States[Type]);
      else if (name === "snapshot.end") return { items, seq: data.seq, stateToken: data.stateToken };
    }
    return undefined;
  });
}
