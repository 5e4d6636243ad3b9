import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { DEFAULT_DATA_DIR, type GlobalOptions } from "./options.ts";

export const MAIN = fileURLToPath(new URL("main.js", import.meta.url));

/** A command to suggest, which works as typed in another terminal and from any folder. */
export function commandLine(
  { dataDir, url }: Pick<GlobalOptions, "dataDir" | "url">,
  rest: string,
  ...values: string[]
): string {
  const program = isInstalled() ? ["letterd"] : ["node", MAIN];
  const folder = dataDir === DEFAULT_DATA_DIR ? [] : ["--data-dir", dataDir];
  return [
    ...[...program, ...(url === undefined ? folder : ["--url", url])].map(quoted),
    rest,
    ...values.map(quoted),
  ].join(" ");
}

/** npm and npx add node_modules/.bin to the PATH of their own children only. */
function isInstalled(): boolean {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !/node_modules[\\/]\.bin$/.test(folder))
    .map((folder) => join(folder, "letterd"))
    .find((file) => existsSync(file));
  return found !== undefined && realpathSync(found) === MAIN;
}

function quoted(word: string): string {
  if (process.platform === "win32") return /^[\w.:\\/-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w.:/@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
