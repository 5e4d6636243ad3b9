import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startTestDaemon } from "../support/daemon.ts";
import { MAIN, start } from "./support.ts";

/** The code blocks of one language on a page of the docs. */
export function examplesOf(page, language) {
  const markdown = readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8");
  return [...markdown.matchAll(/^```(\w+)\n(.*?)^```/gms)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
}

/** A page's `sh` examples run in order in one shell, which stops at the first that fails. */
export async function runExamples(page, cwd, standIns = {}) {
  const daemon = await startTestDaemon();
  onTestFinished(daemon.stop);
  let script = examplesOf(page, "sh").join("");
  for (const [example, standIn] of Object.entries(standIns)) script = script.replaceAll(example, standIn);
  expect(script, "a host without a stand-in").not.toMatch(/(:\/\/|--imap |--smtp )(?!127\.0\.0\.1)/);
  writeFileSync(join(cwd, "letterd"), `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`, { mode: 0o700 });
  const env = { PATH: `${cwd}:${process.env.PATH}`, LETTERD_DATA_DIR: daemon.dataDir, LETTERD_BROWSER: "true" };
  const result = await start("bash", ["--norc", "-euxo", "pipefail", "-c", script], { cwd, env }).ended;
  expect(result.code, result.stderr.slice(-1000)).toBe(0);
  expect(result.stderr).not.toMatch(/No message matches|is empty|There are no/);
  expect(result.stdout).not.toMatch(/ 0 (new )?messages/);
  return { ...result, api: daemon.api };
}
