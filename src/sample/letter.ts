import type { MailComposerOptions } from "nodemailer/lib/mail-composer";

export type Person = { readonly name: string; readonly address: string };

export type Letter = {
  readonly from: Person;
  /** The owner by default or, from the owner, whoever is being answered. */
  readonly to?: readonly Person[];
  readonly cc?: readonly Person[];
  readonly hoursAgo: number;
  readonly text: string;
  readonly unread?: true;
  readonly keywords?: readonly string[];
} & Pick<MailComposerOptions, "html" | "attachments" | "icalEvent" | "headers">;

/** Each letter answers the one before it. The owner's go to Sent or Drafts, and the others to `folder`. */
export type Thread = { readonly subject: string; readonly folder: string; readonly letters: readonly Letter[] };

export function thread(folder: string, subject: string, ...letters: Letter[]): Thread {
  return { folder, subject, letters };
}

export function days(count: number): number {
  return count * 24;
}
