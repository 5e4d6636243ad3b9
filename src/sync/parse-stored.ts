import { parseMessage } from "../mime/parse.ts";
import type { ParsedMessage } from "../model/parsed-message.ts";
import type { StoredContent } from "../model/records.ts";
import { expandSync } from "./compression.ts";

export function parseStored(content: StoredContent): Promise<ParsedMessage> {
  return parseMessage(expandSync(content), { skeleton: !content.whole });
}
