import { collectorFor, withoutPreamble } from "./bytes.ts";
import { chunksOf, openContent } from "./content.ts";
import { detect } from "./detect.ts";
import { readEml } from "./eml.ts";
import { readEmlx } from "./emlx.ts";
import { readMaildirMessage } from "./maildir/read.ts";
import { readMbox } from "./mbox/read.ts";
import { type ArchivedMessage, type FileContext, reportDeleted, reportTooLarge, withinLimit } from "./message.ts";
import { readNdjson } from "./ndjson.ts";
import { type ArchiveFile, foldersOfFile } from "./scan.ts";

const SUBJECT = "The message";

export async function* readFile(
  file: ArchiveFile,
  limits: Omit<FileContext, "folders">,
  onRead: (bytes: number) => void,
): AsyncGenerator<ArchivedMessage> {
  const { head, rest } = await openContent(file, onRead);
  try {
    const detection = detect(head, file);
    if (detection.kind === "unsupported") limits.report("not-mail", detection.advice);
    if (detection.kind === "other") limits.report("not-mail", "This file is not mail.");
    if (detection.kind !== "mail") return;

    const { format } = detection;
    const context = { ...limits, folders: foldersOfFile(file, format === "mbox") };
    const chunks = chunksOf({ head: format === "maildir" ? head : withoutPreamble(head), rest });
    if (format === "mbox") return yield* readMbox(chunks, context);
    if (format === "ndjson") return yield* readNdjson(chunks, context);

    const collector = collectorFor(context.maxMessageBytes);
    for await (const chunk of chunks) collector.add(chunk);
    const content = collector.take();
    if (content === null) return reportTooLarge(context, SUBJECT);
    const readLoose = format === "emlx" ? readEmlx : readEml;
    const message = file.copies ? readMaildirMessage(content, file.copies) : readLoose(content, context);
    if (message === null) return reportDeleted(context, SUBJECT);
    yield* withinLimit(message, context, SUBJECT);
  } finally {
    await rest.return?.();
  }
}
