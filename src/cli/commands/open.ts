import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Command, Option } from "commander";
import open from "open";
import { connect, tokenOf } from "../daemon/connect.ts";
import { filled } from "../options.ts";
import { print, printResult } from "../terminal/output.ts";

export function declare(command: Command): void {
  command
    .description("Open the web app, signed in")
    .addOption(
      new Option("--browser <program>", "in place of the default one").env("LETTERD_BROWSER").argParser(filled),
    )
    .action(openApp);
}

async function openApp({ browser }: { browser?: string }, command: Command): Promise<void> {
  const connection = await connect(command);
  const token = tokenOf(connection)?.trim();
  const url = new URL("/", connection.address).href;
  const link = token ? `${url}#token=${token}` : url;
  // A token from the environment is not ours to put on disk.
  const isOwn = token !== undefined && process.env.LETTERD_TOKEN === undefined;
  await open(isOwn ? forwardingPage(connection.dataDir, link) : url, browser ? { app: { name: browser } } : {});
  await printResult(connection.json, { url }, `Opening ${url}`);
  if (token && process.stdout.isTTY && !connection.json)
    await print(`If you are not signed in there, use this link, which holds your token:\n  ${link}`);
}

/** Every user of the machine can see the browser's arguments, so the link goes in a file beside the token's own. */
function forwardingPage(dataDir: string, link: string): string {
  const file = join(dataDir, "open.html");
  writeFileSync(file, `<!doctype html><meta http-equiv="refresh" content="0;url=${encodeURI(link)}">\n`, {
    mode: 0o600,
  });
  return pathToFileURL(file).href;
}
