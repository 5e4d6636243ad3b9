import MailComposer from "nodemailer/lib/mail-composer";
import { automatedMail } from "./automated.ts";
import { internationalMail } from "./international.ts";
import type { Letter, Thread } from "./letter.ts";
import { OWNER } from "./people.ts";
import { personalMail } from "./personal.ts";
import { workMail } from "./work.ts";

type SampleMessage = {
  readonly raw: Buffer;
  /** A path with `/` between names. */
  readonly folder: string;
  readonly keywords: string[];
  readonly receivedAt: Date;
};

export const SAMPLE_OWNER = { name: OWNER.name, email: OWNER.address };

/** A fictional mailbox from the five weeks before `now`, oldest first. The same `now` gives the same bytes. */
export async function sampleMail(now: Date): Promise<SampleMessage[]> {
  const threads = [...workMail(now), ...personalMail(), ...internationalMail(), ...automatedMail()];
  const messages = await Promise.all(threads.flatMap((thread, number) => composeThread(thread, number, now)));
  return messages.sort((a, b) => Number(a.receivedAt) - Number(b.receivedAt));
}

function composeThread({ subject, folder, letters }: Thread, number: number, now: Date): Promise<SampleMessage>[] {
  const ids = letters.map(({ from }, index) => `<sample.${number}.${index}@${from.address.split("@")[1]}>`);
  return letters.map(async (letter, index) => {
    const { from, cc = [], html, attachments, icalEvent, headers } = letter;
    const previous = letters[index - 1];
    // The odd seconds keep the mail from all arriving at the same minute of the hour.
    const secondsAgo = Math.round(letter.hoursAgo * 3600) + ((number * 431 + index * 197) % 1500);
    const date = new Date((Math.floor(now.getTime() / 1000) - secondsAgo) * 1000);
    const composer = new MailComposer({
      from,
      to: [...(letter.to ?? [from === OWNER && previous ? previous.from : OWNER])],
      cc: [...cc],
      subject: previous ? `Re: ${subject}` : subject,
      date,
      messageId: ids[index],
      inReplyTo: ids[index - 1],
      references: ids.slice(0, index),
      text: previous ? `${letter.text}\n\n${quote(previous)}` : letter.text,
      html,
      attachments,
      icalEvent,
      headers,
      baseBoundary: `sample${number}x${index}`,
      newline: "\r\n",
      disableFileAccess: true,
      disableUrlAccess: true,
    });
    const next = letters[index + 1];
    const answered = next?.from === OWNER && !isDraft(next);
    const ownFolder = isDraft(letter) ? "Drafts" : "Sent";
    return {
      raw: await composer.compile().build(),
      folder: from === OWNER ? ownFolder : folder,
      keywords: [...(letter.keywords ?? []), ...(letter.unread ? [] : ["$seen"]), ...(answered ? ["$answered"] : [])],
      receivedAt: date,
    };
  });
}

function isDraft({ keywords = [] }: Letter): boolean {
  return keywords.includes("$draft");
}

function quote({ from, text }: Letter): string {
  return `${from.name} <${from.address}> wrote:\n${text.replace(/\n+-- \n.*/s, "").replace(/^/gm, "> ")}`;
}
