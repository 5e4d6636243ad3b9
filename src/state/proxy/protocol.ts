import { deserialize } from "node:v8";
import type { ApiErrorBody } from "../../model/error-body.ts";
import { ApiError, toErrorBody } from "../../model/errors.ts";

export type Call = { readonly id: number; readonly operation: string; readonly args: readonly unknown[] };

/** Structured cloning would drop an `ApiError`'s code, so it travels as its body. */
export type Reply = { readonly id: number; readonly seq?: number } & (
  | { readonly value: unknown }
  | { readonly refusal: ApiErrorBody }
  | { readonly fault: { readonly message: string; readonly stack: string | undefined } }
);

/** SQLite says FULL only for ENOSPC. A quota, or a limit on file size, comes as a failed write. */
const OUT_OF_SPACE = ["ENOSPC", "EDQUOT", "EFBIG", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"];

const DISK_FULL: ApiErrorBody = {
  code: "internal",
  message: "The daemon cannot write to its data folder. Is that disk full? It goes on once there is room.",
  details: { reason: "disk_full" },
};

export function failureReply(id: number, error: unknown): Reply {
  if (error instanceof ApiError) return { id, refusal: toErrorBody(error) };
  if (OUT_OF_SPACE.includes((error as NodeJS.ErrnoException | undefined)?.code ?? ""))
    return { id, refusal: DISK_FULL };
  return { id, fault: { message: String(error), stack: (error as Error | undefined)?.stack } };
}

export function invoke(operations: object, context: unknown, { operation, args }: Omit<Call, "id">): unknown {
  const run = (operations as Record<string, (...parameters: readonly unknown[]) => unknown>)[operation];
  if (!run) throw new Error(`There is no state operation "${operation}".`);
  return run(context, ...args.map((arg) => (isPacked(arg) ? deserialize(Buffer.from(arg)) : arg)));
}

export function isPacked(argument: unknown): argument is ArrayBuffer {
  return argument instanceof ArrayBuffer;
}
