/**
 * One draft being written.
 *
 * - Every change is put in this browser's storage at once, and stays there until the daemon has it.
 * - Saves go one at a time, and wait for a daemon that is away.
 * - What is sent is the saved draft, so the daemon refuses a second send of it from any tab.
 */
import { del, set } from "idb-keyval";
import { ApiError, type Schemas, type Submission } from "../../src/client/index.ts";
import { hasCode } from "../../src/model/errors.ts";
import { isMailAddress } from "../../src/model/mail-address.ts";
import { client, replica } from "../app/daemon.ts";
import { Store } from "../app/store.ts";
import { stored } from "../triage/carry-out.ts";
import { toastError } from "../ui/toast.tsx";
import { allRecipients, type Draft, requestOf } from "./draft.ts";

export type SavedDraft = { readonly accountId: string; readonly messageId: string };

/** What the browser keeps. */
export type KeptDraft = { readonly draft: Draft; readonly saved: SavedDraft | null };

type State = KeptDraft & {
  readonly phase: "editing" | "sending" | "ended";
  readonly isUnsaved: boolean;
  /** The last version that the browser has finished storing. Closing the tab aborts a write that is under way. */
  readonly inBrowser: Draft | null;
  readonly error: unknown;
};

const DRAFT = "/v1/accounts/{accountId}/drafts/{messageId}";
const SAVE_AFTER_MS = 1500;
/** Each save uploads the attachments again, so a heavy draft is saved less often. */
const BYTES_PER_MS = 500;

export function keyOf({ accountId, messageId }: SavedDraft): string {
  return `${accountId}~${messageId}`;
}

export class Session extends Store<State> {
  readonly key: string;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #preparation: Promise<unknown> = Promise.resolve();
  #preparing = 0;

  constructor(key: string, kept: KeptDraft, isUnsaved: boolean) {
    super({ ...kept, phase: "editing", isUnsaved, inBrowser: isUnsaved ? kept.draft : null, error: null });
    this.key = key;
    if (isUnsaved) this.#saveSoon();
  }

  /** Fills in what takes a moment to fetch. The user can write meanwhile, and saving waits. */
  prepare(fetching: Promise<(draft: Draft) => Partial<Draft>>): void {
    const fillIn = async (): Promise<void> => {
      const fill = await fetching;
      const { draft, saved, isUnsaved, phase } = this.getSnapshot();
      if (phase === "ended") return;
      // A draft that nobody has touched is not worth keeping.
      this.#patch({ draft: { ...draft, ...fill(draft) }, isUnsaved: isUnsaved || saved !== null });
      if (!this.getSnapshot().isUnsaved) return;
      this.#keep();
      this.#saveSoon();
    };
    this.#preparing += 1;
    this.#preparation = this.#preparation
      .then(fillIn)
      .catch((error: unknown) => this.#patch({ error }))
      .finally(() => this.#preparing--);
  }

  get isPreparing(): boolean {
    return this.#preparing > 0;
  }

  change(change: Partial<Draft>): void {
    const { draft, phase } = this.getSnapshot();
    if (phase === "sending" || phase === "ended") return;
    this.#patch({ draft: { ...draft, ...change }, isUnsaved: true });
    this.#keep();
    this.#saveSoon();
  }

  /** For a draft that was sent or deleted elsewhere. */
  saveAsNew(): void {
    this.#patch({ saved: null, error: null });
    this.change({});
  }

  /** Resolves with whether the daemon has all of it. */
  async save(): Promise<boolean> {
    await this.#inTurn(() => this.#save()).catch((error: unknown) => this.#patch({ error }));
    return !this.getSnapshot().isUnsaved;
  }

  /** `when` is an instant, or a delay in milliseconds. Gives null if it was refused; `error` then says why. */
  async send(when: Date | number): Promise<Submission | null> {
    if (this.getSnapshot().phase !== "editing") return null;
    this.#patch({ phase: "sending", error: null });
    try {
      const submission = await this.#inTurn(() => this.#send(when));
      this.#end();
      return submission;
    } catch (error) {
      this.#patch({ phase: "editing", error });
      return null;
    }
  }

  async discard(): Promise<void> {
    this.#end();
    await this.#inTurn(async () => {
      const { saved } = this.getSnapshot();
      if (saved) await removeDraft(saved);
    });
  }

  async #send(when: Date | number): Promise<Submission> {
    // Preparing has failed since Send was pressed, so an attachment or the quotation is missing.
    if (this.getSnapshot().error) throw this.getSnapshot().error;
    const recipients = allRecipients(this.getSnapshot().draft);
    const wrong = recipients.find(({ email }) => !isMailAddress(email));
    if (wrong) throw new ApiError("invalid_request", `“${wrong.email}” is not a mail address.`);
    if (recipients.length === 0) throw new ApiError("invalid_request", "Add at least one recipient.");
    // Saved even if unchanged here, so that what goes is what is on the screen.
    this.#patch({ isUnsaved: true });
    await this.#save();
    const path = this.getSnapshot().saved as SavedDraft;
    const reply = await client.open("/v1/accounts/{accountId}/messages/{messageId}", { path });
    const { bodyToken }: Schemas["MessageDetailState"] = await reply.json();
    // By the daemon's clock, which decides. The header is rounded down to a second.
    const now = Date.parse(reply.headers.get("date") ?? "") + 1000 || Date.now();
    const sendAt = new Date(typeof when === "number" ? now + when : when).toISOString();
    const { accountId, messageId: draftId } = path;
    const submission = replica.submit(accountId, (clientMutationId, signal) =>
      client.post("/v1/accounts/{accountId}/send", {
        path: { accountId },
        body: { draftId, bodyToken, sendAt, clientMutationId },
        signal,
      }),
    );
    await submission.accepted;
    return submission;
  }

  async #save(): Promise<void> {
    clearTimeout(this.#timer);
    const { draft, saved: old, isUnsaved } = this.getSnapshot();
    if (!isUnsaved) return;
    const { accountId } = draft;
    const request = await requestOf(draft);
    const { entityId } = await replica.submit(accountId, (clientMutationId, signal) => {
      const input = { body: { ...request, clientMutationId }, signal };
      return old?.accountId === accountId
        ? client.put(DRAFT, { ...input, path: old })
        : client.post("/v1/accounts/{accountId}/drafts", { ...input, path: { accountId } });
    }).accepted;
    const saved = { accountId, messageId: entityId as string };
    const now = this.getSnapshot();
    this.#patch({ saved, error: null, isUnsaved: now.isUnsaved && now.draft !== draft });
    if (now.phase !== "ended") {
      sessionStorage.setItem(this.key, keyOf(saved));
      this.#keep();
    }
    if (old && old.accountId !== accountId) await removeDraft(old);
  }

  #keep(): void {
    const { draft, saved, isUnsaved } = this.getSnapshot();
    const isNeeded = isUnsaved || allRecipients(draft).some(({ email }) => !isMailAddress(email));
    const writing = isNeeded ? set(this.key, { draft, saved } satisfies KeptDraft) : del(this.key);
    writing.then(() => this.#patch({ inBrowser: isNeeded ? draft : null }), toastError);
  }

  #saveSoon(): void {
    const bytes = this.getSnapshot().draft.files.reduce((sum, { blob }) => sum + blob.size, 0);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_AFTER_MS + bytes / BYTES_PER_MS);
  }

  #end(): void {
    clearTimeout(this.#timer);
    this.#patch({ phase: "ended", isUnsaved: false });
    sessionStorage.removeItem(this.key);
    del(this.key).catch(toastError);
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#work.then(() => this.#preparation).then(task);
    this.#work = result.catch(() => {});
    return result;
  }

  #patch(change: Partial<State>): void {
    this.update((state) => ({ ...state, ...change }));
  }
}

async function removeDraft(path: SavedDraft): Promise<void> {
  const removal = replica.submit(path.accountId, (clientMutationId, signal) =>
    client.delete(DRAFT, { path, query: { clientMutationId }, signal }),
  );
  await stored(removal).catch((error: unknown) => (hasCode(error, "not_found") ? null : Promise.reject(error)));
}
