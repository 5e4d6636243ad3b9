import { createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { byteSize } from "../../model/amounts.ts";
import { connect } from "../daemon/connect.ts";
import { EXIT, Failure, usageError } from "../failure.ts";
import { filled } from "../options.ts";
import { note, printResult } from "../terminal/output.ts";

export function declare(command: Command): void {
  command
    .description("Copy the running daemon's database to a file")
    .argument("<file>", "a new file", filled)
    .action(backUp);
}

async function backUp(file: string, _: unknown, command: Command): Promise<void> {
  if (existsSync(file)) throw usageError(`${file} exists already. Choose a new name.`);
  const { client, json } = await connect(command);
  const { body } = await client.open("/v1/backup");
  // Half a backup must never have the name of a whole one, not even after a kill.
  const partial = `${file}.${process.pid}.partial`;
  const output = createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true });
  try {
    await pipeline(body ?? [], output);
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true });
    throw new Failure(EXIT.failed, `No backup was written to ${file} (${(error as Error).message}).`);
  }
  await printResult(
    json,
    { file, bytes: output.bytesWritten },
    `Backed up ${byteSize(output.bytesWritten)} to ${file}`,
  );
  if (!json)
    note("It holds your mail, unencrypted. Account passwords need the secret key too: keep a copy of that apart.");
}
