import { ApiError } from "../../model/errors.ts";
import type { Session } from "./connection.ts";
import type { OpenFolder } from "./copy-commands.ts";

/** A server may answer OK and keep nothing (RFC 9051 7.1, PERMANENTFLAGS), so that is checked beforehand. */
export function requireStorable({ mailbox }: OpenFolder, flags: readonly string[]): void {
  if (mailbox.readOnly) throw new ApiError("provider_error", "The folder is read-only on the server.");
  const { permanentFlags } = mailbox;
  const refused = flags.find(
    (flag) => permanentFlags && !permanentFlags.has(flag) && (flag.startsWith("\\") || !permanentFlags.has("\\*")),
  );
  if (refused !== undefined)
    throw new ApiError("provider_error", `The server does not keep the flag ${refused} in this folder.`);
}

export async function storeFlags(
  session: Session,
  { items }: OpenFolder,
  add: string[],
  remove: string[],
): Promise<void> {
  const options = { uid: true, silent: true };
  for (const set of session.uidSets(items.keys())) {
    if (add.length > 0) await session.succeed((client) => client.messageFlagsAdd(set, add, options));
    if (remove.length > 0) await session.succeed((client) => client.messageFlagsRemove(set, remove, options));
  }
}
