import type { Identity } from "./compose.ts";

/** An address that a server lets the account send as. */
export type RemoteIdentity = Omit<Identity, "id">;
