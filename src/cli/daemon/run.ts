import { setFlagsFromString } from "node:v8";
import type { Daemon } from "../../server/daemon.ts";
import type { DaemonOptions } from "../../server/options.ts";
import { reportFailure } from "../failure.ts";
import { print } from "../terminal/output.ts";

/** Starts the daemon in this process, until a signal asks it to stop. */
export async function runDaemon(options: DaemonOptions): Promise<Daemon> {
  // On a large machine V8 lets a heap grow to four times what is live before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  const { startDaemon } = await import("../../server/daemon.ts");
  const starting = startDaemon(options);
  let isStopping = false;
  // Under npm, Ctrl-C arrives twice: from the terminal, and passed on.
  const stop = (): void => {
    if (isStopping) return;
    isStopping = true;
    starting
      .then((daemon) => daemon.stop())
      .then(() => 0, reportFailure)
      .then(process.exit);
  };
  // Listening for SIGHUP would undo nohup, which is also what takes the terminal away.
  for (const signal of ["SIGINT", "SIGTERM", ...(process.stdout.isTTY ? ["SIGHUP"] : [])]) process.on(signal, stop);
  return starting;
}

/** The token is for a person's eyes, and what is not a terminal may be a log. */
export async function printLinks({ url, adminToken }: Daemon): Promise<void> {
  await print(`\nThe API is described at ${url}/v1/docs`);
  if (process.stdout.isTTY) await print(`Sign-in link, which holds the admin token:\n  ${url}/#token=${adminToken}`);
}
