import { counted } from "../../src/model/amounts.ts";
import { normalizeKeyword } from "../../src/model/commands.ts";
import { replica } from "../app/daemon.ts";
import { mailboxById, mailboxName, mailboxTree, type Role } from "../app/mailboxes.ts";
import type { View } from "../app/place.ts";
import { tagsOf } from "../list/search-text.ts";
import { confirm } from "../ui/dialog.tsx";
import { pick } from "../ui/picker.tsx";
import { toast } from "../ui/toast.tsx";
import { carryOut, createMailbox, messagesOf, type Target } from "./carry-out.ts";
import { type Leaving, leaving } from "./leaving.ts";
import { destroyPlan, keywordPlan, type Message, type Move, movePlan, type Plan } from "./plan.ts";
import { offerUndo } from "./undo.ts";

export type Subject = {
  readonly view: View;
  readonly targets: readonly Target[];
  /** Called as the targets leave the view. */
  readonly onLeave: () => void;
};

const DESTINATIONS = {
  archive: { name: "Archive", done: "archived" },
  trash: { name: "Trash", done: "moved to Trash" },
  junk: { name: "Junk", done: "moved to Junk" },
};

function roleOf(mailboxId: string): Role | null {
  return mailboxById(mailboxId)?.role ?? null;
}

function sentence({ targets }: Subject, done: string): string {
  return `${targets.length === 1 ? "Conversation" : counted(targets.length, "conversation")} ${done}.`;
}

/** Undo is on offer at once, and waits for what it undoes. */
async function perform(subject: Subject, planning: Promise<Plan>, { done = "", leaves = false }): Promise<void> {
  const ids = new Set(leaves ? subject.targets.map(({ conversationId }) => conversationId) : []);
  const hidden: Leaving = { view: JSON.stringify(subject.view), ids, isApplied: false };
  const reveal = (): void => leaving.update((all) => all.filter((entry) => entry.ids !== ids));
  if (leaves) {
    leaving.update((all) => [...all, hidden]);
    subject.onLeave();
  }
  const applying = planning.then(({ forward }) => carryOut(forward));
  if (done) offerUndo(sentence(subject, done), () => planning.then(({ back }) => carryOut(back)).finally(reveal));
  try {
    await applying;
    if (leaves) leaving.update((all) => all.map((entry) => (entry === hidden ? { ...entry, isApplied: true } : entry)));
    if ((await planning).forward.length === 0) toast("There was nothing to change.");
  } catch (error) {
    reveal();
    toast("That did not go through.");
    throw error;
  }
}

/** A mailbox's view moves its own messages. A search moves the mail that was received, or failing that the rest. */
function sourcesIn(view: View, messages: readonly Message[], isArchiving: boolean): Omit<Move, "to">[] {
  const inMailboxes = (test: (id: string) => boolean): Omit<Move, "to">[] =>
    messages
      .map((message) => ({ message, from: message.mailboxIds.filter(test) }))
      .filter(({ from }) => from.length > 0);
  if (view.kind === "mailbox") return inMailboxes((id) => id === view.id);
  if (isArchiving || isInbox(view)) return inMailboxes((id) => roleOf(id) === "inbox");
  const received = inMailboxes((id) => [null, "inbox", "archive"].includes(roleOf(id)));
  return received.length > 0 ? received : inMailboxes(() => true);
}

function isInbox(view: View): boolean {
  return view.kind === "smart" && view.id === "inbox";
}

async function planMove(
  { view, targets }: Subject,
  destination: (accountId: string) => Promise<string>,
  isArchiving = false,
): Promise<Plan> {
  const sources = (await messagesOf(targets)).flatMap((messages) => sourcesIn(view, messages, isArchiving));
  const moves: Move[] = [];
  for (const [accountId, ofAccount] of Map.groupBy(sources, ({ message }) => message.accountId)) {
    const to = await destination(accountId);
    moves.push(...ofAccount.map((source) => ({ ...source, to })));
  }
  return movePlan(moves);
}

export async function moveToRole(subject: Subject, role: keyof typeof DESTINATIONS): Promise<void> {
  const { view } = subject;
  const { name, done } = DESTINATIONS[role];
  if (view.kind === "mailbox" && roleOf(view.id) === role)
    return role === "trash" ? destroy(subject, view.id) : toast(`This is in ${name} already.`);
  const destination = async (accountId: string): Promise<string> => {
    const own = replica.getSnapshot().mailboxes.filter((mailbox) => mailbox.accountId === accountId);
    const found =
      own.find((mailbox) => mailbox.role === role) ?? own.find((mailbox) => mailbox.name === name && mailbox.holdsMail);
    return found?.id ?? createMailbox(accountId, name);
  };
  const leaves = role !== "archive" || view.kind === "mailbox" || isInbox(view);
  return perform(subject, planMove(subject, destination, role === "archive"), { done, leaves });
}

async function destroy(subject: Subject, trashId: string): Promise<void> {
  const messages = (await messagesOf(subject.targets)).flat().filter(({ mailboxIds }) => mailboxIds.includes(trashId));
  const text = `${counted(messages.length, "message")} will be removed from the server. This cannot be undone.`;
  if (await confirm({ title: "Delete for good?", text, action: "Delete for good", danger: true }))
    await perform(subject, Promise.resolve(destroyPlan(messages, trashId)), { leaves: true });
}

export async function moveToChosen(subject: Subject): Promise<void> {
  const { view, targets } = subject;
  const [accountId, another] = new Set(targets.map((target) => target.accountId));
  if (!accountId || another) return toast("Mail moves within its own account. Select from one account at a time.");
  const chosen = await pick<{ id?: string; name: string }>({
    title: "Move to",
    placeholder: "Move to…",
    choices: mailboxTree(replica.getSnapshot().mailboxes, accountId)
      .filter(
        ({ id, role, holdsMail }) =>
          holdsMail && !(view.kind === "mailbox" ? id === view.id : isInbox(view) && role === "inbox"),
      )
      .map((mailbox) => ({ label: mailbox.path, value: { id: mailbox.id, name: mailboxName(mailbox) } })),
    other: (name) => ({ label: `Create the folder “${name}”`, value: { name } }),
  });
  if (!chosen) return;
  const planning = planMove(subject, async () => chosen.id ?? createMailbox(accountId, chosen.name));
  return perform(subject, planning, {
    done: `moved to ${chosen.name}`,
    leaves: view.kind === "mailbox" || isInbox(view),
  });
}

/** A conversation has a keyword if any of its messages has, so adding one to its latest is enough. */
async function planToggle({ targets }: Subject, keyword: string, isSet: boolean): Promise<Plan> {
  const conversations = await messagesOf(targets);
  const latest = conversations
    .filter((messages) => !messages.some(({ keywords }) => keywords.includes(keyword)))
    .flatMap((messages) => messages.slice(-1));
  return keywordPlan(isSet ? latest : conversations.flat(), keyword, isSet);
}

export function setFlag(subject: Subject, isSet: boolean): Promise<void> {
  return perform(subject, planToggle(subject, "$flagged", isSet), { done: isSet ? "flagged" : "unflagged" });
}

export function setRead(subject: Subject, isRead: boolean): Promise<void> {
  const received = (messages: Message[]): Message[] => {
    const others = messages.filter(({ mailboxIds }) =>
      mailboxIds.some((id) => !["sent", "drafts"].includes(roleOf(id) ?? "")),
    );
    return (others.length > 0 ? others : messages).slice(-1);
  };
  const planning = messagesOf(subject.targets).then((all) =>
    keywordPlan(isRead ? all.flat() : all.flatMap(received), "$seen", isRead),
  );
  return perform(subject, planning, { done: isRead ? "marked as read" : "marked as unread" });
}

function setTag(subject: Subject, tag: string, isSet: boolean): Promise<void> {
  const done = isSet ? `tagged “${tag}”` : `no longer tagged “${tag}”`;
  return perform(subject, planToggle(subject, normalizeKeyword(tag), isSet), { done });
}

/** `known` are the tags in use, and `shared` the keywords that every target has. */
export async function toggleChosenTag(
  subject: Subject,
  known: readonly string[],
  shared: readonly string[],
): Promise<void> {
  const tag = await pick({
    title: "Tag",
    placeholder: "Add or remove a tag…",
    choices: [...new Set(tagsOf([...shared, ...known]))].map((name) => ({
      label: name,
      detail: shared.includes(name) && "Remove",
      value: name,
    })),
    other: (name) => ({ label: `Create the tag “${name}”`, value: name }),
  });
  if (tag !== undefined) await setTag(subject, tag, !shared.includes(tag));
}
