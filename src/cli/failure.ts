import { ApiError, type ErrorCode, hasCode } from "../model/errors.ts";
import { note } from "./terminal/output.ts";

export const EXIT = {
  failed: 1,
  usage: 2,
  noDaemon: 3,
  notAllowed: 4,
  notFound: 5,
  mailServer: 6,
  partial: 7,
  uncertain: 8,
  interrupted: 130,
} as const;

const EXIT_OF_CODE: Record<ErrorCode, number> = {
  invalid_request: EXIT.usage,
  invalid_query: EXIT.usage,
  invalid_cursor: EXIT.usage,
  too_large: EXIT.usage,
  unauthorized: EXIT.notAllowed,
  forbidden: EXIT.notAllowed,
  host_not_allowed: EXIT.notAllowed,
  origin_not_allowed: EXIT.notAllowed,
  not_found: EXIT.notFound,
  conflict: EXIT.failed,
  internal: EXIT.failed,
  provider_auth_failed: EXIT.mailServer,
  provider_error: EXIT.mailServer,
  provider_unavailable: EXIT.mailServer,
};

/** A failure that the command line found by itself. */
export class Failure extends Error {
  readonly exitCode: number;

  constructor(exitCode: number, message: string) {
    super(message);
    this.exitCode = exitCode;
  }
}

export function usageError(message: string): Failure {
  return new Failure(EXIT.usage, message);
}

/** Aborts on the first Ctrl-C or SIGTERM, so that there is time to tidy up. A second one ends the process at once. */
export function interruptionSignal(): AbortSignal {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(new Failure(EXIT.interrupted, "Cancelled."));
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  return controller.signal;
}

/** For `catch`: the daemon names fields of the API, which here are flags. */
export function reworded(flagsByField: Record<string, string>): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof ApiError)) throw error;
    for (const [field, flag] of Object.entries(flagsByField)) error.message = error.message.replaceAll(field, flag);
    throw error;
  };
}

/** Says what went wrong and gives the exit code. Only a fault in letterd itself shows its stack. */
export function reportFailure(error: unknown): number {
  if (!(error instanceof Error)) throw error;
  const exitCode = exitCodeOf(error);
  note(`letterd: ${exitCode !== undefined || "syscall" in error ? error.message : error.stack}`);
  if (hasCode(error, "invalid_query"))
    note(`At character ${Number(error.details?.position) + 1}: ${error.details?.hint}`);
  return exitCode ?? EXIT.failed;
}

function exitCodeOf(error: Error): number | undefined {
  if (error instanceof Failure) return error.exitCode;
  if (error instanceof ApiError) return EXIT_OF_CODE[error.code];
  // By name, so that `serve` and `--help` need not load the client.
  return error.name === "ConnectionError" ? EXIT.noDaemon : undefined;
}
