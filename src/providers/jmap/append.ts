import { changeSet } from "../../model/commands.ts";
import type { AppendPlan } from "../../model/remote.ts";
import type { Connection, SetResult } from "./connection.ts";
import type { CopyCommands } from "./copy-commands.ts";
import { atomsOf, keywordPatch, keywordsOf, membersOf, patchOf } from "./flags.ts";
import { inParallel } from "./parallel.ts";
import { PLACEMENT, type Placed, type Scope, shownIn } from "./scope.ts";

/** Few enough for a server to import well within the limit on silence. */
const IMPORTS_PER_REQUEST = 100;

export type Target = { readonly connection: Connection; readonly collection: string; readonly scope: Scope };

/** RFC 8621 4.8. A message that the server has already only gains the mailboxes and keywords. */
export async function appendMessages(
  target: Target,
  commands: CopyCommands,
  plans: readonly AppendPlan[],
  load: (messageId: string) => Promise<Uint8Array>,
): Promise<void> {
  const { connection, collection, scope } = target;
  const { limits } = await connection.session();
  const existing = new Map(plans.flatMap((plan) => (plan.copies[0] ? [[plan, plan.copies[0].remoteId] as const] : [])));
  const unknown = plans.filter((plan) => !existing.has(plan));
  for (const batch of await connection.batches(unknown, "maxObjectsInSet", IMPORTS_PER_REQUEST)) {
    const uploaded: { plan: AppendPlan; blobId: string }[] = [];
    await inParallel(batch, limits.maxConcurrentUpload, (plan) =>
      commands.attempt([{ plan }], async () => {
        uploaded.push({ plan, blobId: await connection.upload(await load(plan.messageId)) });
      }),
    );
    if (uploaded.length === 0) continue;
    await commands.attempt(uploaded, async () => {
      const emails = uploaded.map(({ plan, blobId }, index) => [`m${index}`, importOf(blobId, plan)]);
      const result = await connection.call<SetResult>("Email/import", { emails: Object.fromEntries(emails) });
      for (const [index, { plan }] of uploaded.entries()) {
        const [created, problem] = [result.created?.[`m${index}`], result.notCreated?.[`m${index}`]];
        const mailboxPaths = plan.add.filter((path) => !scope.excludedIds.has(path));
        if (created)
          commands.noteDone(plan, { collection, remoteId: created.id, keywords: plan.keywords, mailboxPaths });
        else if (problem?.type === "alreadyExists" && problem.existingId) existing.set(plan, problem.existingId);
        else commands.noteProblem(plan, problem);
      }
    });
  }
  await extend(target, commands, existing);
}

export function importOf(
  blobId: string,
  { add, keywords, receivedAt }: Pick<AppendPlan, "add" | "keywords" | "receivedAt">,
): object {
  return {
    blobId,
    mailboxIds: membersOf(add),
    keywords: membersOf(atomsOf(keywords)),
    // A fraction of zero must be left out (RFC 8620 1.4).
    receivedAt: new Date(receivedAt).toISOString().replace(/\.\d+Z$/, "Z"),
  };
}

async function extend(
  { connection, collection, scope }: Target,
  commands: CopyCommands,
  existing: ReadonlyMap<AppendPlan, string>,
): Promise<void> {
  const found = await connection.getAll<Placed>("Email", [...existing.values()], PLACEMENT);
  const emails = new Map(found.map((email) => [email.id, email]));
  const sentId = scope.mailboxes.find(({ role }) => role === "sent")?.path;
  const edits = [...existing].flatMap(([plan, remoteId]) => {
    const email = emails.get(remoteId);
    if (!email) {
      commands.markStale(plan);
      return [];
    }
    // A submission's draft that the server sent and failed to move.
    const cleared = plan.add.includes(sentId ?? "") && !plan.keywords.includes("$draft") ? ["$draft"] : [];
    const patch = { ...patchOf("mailboxIds", plan.add, []), ...keywordPatch(plan.keywords, cleared, email.keywords) };
    const mailboxPaths = shownIn(scope, { ...email, mailboxIds: { ...email.mailboxIds, ...membersOf(plan.add) } });
    const keywords = changeSet(keywordsOf(email.keywords), plan.keywords, cleared);
    return { plan, patch, after: { collection, remoteId, keywords, mailboxPaths } };
  });
  await commands.apply(edits);
}
