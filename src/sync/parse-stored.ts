import { inflateRawSync } from "node:zlib";
import { parseMessage } from "../mime/parse.ts";
import type { ParsedMessage } from "../model/parsed-message.ts";
import type { StoredContent } from "../model/records.ts";

export function parseStored({ deflated, whole }: StoredContent): Promise<ParsedMessage> {
  return parseMessage(inflateRawSync(deflated), { skeleton: !whole });
}
