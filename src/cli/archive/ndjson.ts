import { asBuffer, collectorFor, LF } from "./bytes.ts";
import { type ArchivedMessage, type FileContext, reportTooLarge, withinLimit } from "./message.ts";
import { messageOf, metadataOf, parseMetadata } from "./metadata.ts";

export function encodeNdjson(message: ArchivedMessage): Buffer {
  return Buffer.from(`${JSON.stringify({ ...metadataOf(message), raw: asBuffer(message.raw).toString("base64") })}\n`);
}

export async function* readNdjson(
  chunks: AsyncIterable<Buffer>,
  context: FileContext,
): AsyncGenerator<ArchivedMessage> {
  const line = collectorFor(context.maxMessageBytes);
  let number = 1;
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LF); end !== -1; end = chunk.indexOf(LF, start)) {
      line.add(chunk.subarray(start, end));
      yield* decodeLine(line.take(), `Line ${number++}`, context);
      start = end + 1;
    }
    line.add(chunk.subarray(start));
  }
  yield* decodeLine(line.take(), `Line ${number}`, context);
}

function decodeLine(line: Buffer | null, subject: string, context: FileContext): ArchivedMessage[] {
  if (line === null) {
    reportTooLarge(context, subject);
    return [];
  }
  const json = line.toString().trim();
  if (json === "") return [];
  const record = parseMetadata(json);
  // Buffer.from skips what is not base64, and would turn plain text into noise.
  if (typeof record === "string" || record.raw === undefined || /[^\w+/=-]/.test(record.raw)) {
    const fault = typeof record === "string" ? record : "raw must hold the message in base64";
    context.report("damaged", `${subject} is not a message: ${fault}.`);
    return [];
  }
  return withinLimit(messageOf(Buffer.from(record.raw, "base64"), record), context, subject);
}
