#!/usr/bin/env node
import { Command } from "commander";
import { ApiError } from "../model/errors.ts";
import { addServeCommand } from "./commands/serve.ts";

const program = new Command("letterd").description("A self-hosted mail daemon, and its command line.");
addServeCommand(program);

await program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof ApiError)) throw error;
  console.error(`letterd: ${error.message}`);
  process.exitCode = 1;
});
