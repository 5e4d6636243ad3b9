import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import envPaths from "env-paths";
import { usageError } from "./failure.ts";

export const DEFAULT_DATA_DIR = envPaths("letterd", { suffix: "" }).data;

export type GlobalOptions = {
  /** Absolute. */
  readonly dataDir: string;
  readonly url: string | undefined;
  readonly json: boolean;
};

export function addGlobalOptions(program: Command): Command {
  return program
    .option("--data-dir <dir>", `the daemon's folder (env: LETTERD_DATA_DIR; default: ${DEFAULT_DATA_DIR})`, filled)
    .option("--url <url>", "a daemon elsewhere, with its token in LETTERD_TOKEN (env: LETTERD_URL)", filled)
    .option("--json", "print JSON");
}

/** A flag outranks the environment, so `--data-dir` also sets aside LETTERD_URL. */
export function globalOptions(command: Command): GlobalOptions {
  const { dataDir, url, json = false } = command.optsWithGlobals<Partial<GlobalOptions>>();
  const { LETTERD_DATA_DIR, LETTERD_URL } = process.env;
  return {
    dataDir: resolve(dataDir ?? (LETTERD_DATA_DIR || DEFAULT_DATA_DIR)),
    url: url ?? ((dataDir === undefined && LETTERD_URL) || undefined),
    json,
  };
}

/** An unset shell variable gives an empty argument, which must not pass for the default. */
export function filled(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It is empty.");
  return text;
}

export function accountOption(description: string): Option {
  return new Option("--account <account>", `${description}, by id, address or name`).argParser(filled);
}

export function waitOption(): Option {
  return new Option("--no-wait", "do not wait for the server's answer");
}

export function yesOption(): Option {
  return new Option("--yes", "do not ask");
}

export type Switch = { enable?: boolean; disable?: boolean };

export function addSwitch(command: Command): Command {
  return command
    .option("--enable", "switch it on, or resume it")
    .addOption(new Option("--disable", "switch it off").conflicts("enable"));
}

export function enabledOf({ enable, disable }: Switch): boolean | undefined {
  return disable ? false : enable;
}

export function limitOption(byDefault: number): Option {
  return new Option("--limit <count>", "the most rows to print, or `all`").default(byDefault).argParser((text) => {
    if (!/^([1-9]\d*|all)$/.test(text)) throw new InvalidArgumentError('Give a whole number above zero, or "all".');
    return text === "all" ? Number.POSITIVE_INFINITY : Number(text);
  });
}

export function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

/** For an option that may be repeated, and may hold several values. */
export function collectWords(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];
}

/** For an option that may be repeated, whose values may hold spaces and commas. */
export function collect(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, filled(text)];
}

/** Takes the remaining arguments as a search, in which `-word` is a term and not an option. */
export function takeQuery(command: Command, description: string): Command {
  return command.argument("[query...]", description).allowUnknownOption();
}

export function queryOf(words: readonly string[]): string {
  const option = words.find((word) => /^--\w/.test(word));
  if (option) throw usageError(`There is no option ${option.replace(/=.*/s, "")}. Try --help.`);
  return words.join(" ").trim();
}
