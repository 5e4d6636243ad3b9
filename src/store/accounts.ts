import type { AccountState, SyncScope } from "../model/account.ts";
import type { Identity } from "../model/compose.ts";
import type { ApiErrorBody } from "../model/error-body.ts";
import type { ServerTraits } from "../model/remote.ts";
import type { RemoteIdentity } from "../model/remote-identity.ts";
import { type Database, fromJson, toJson } from "./database.ts";

/** How the supervisor stands with the server. `starting` lasts until a pass has ended. */
export type Link =
  | { readonly state: "starting" | "connected"; readonly warning?: ApiErrorBody }
  | { readonly state: "offline" | "throttled" | "auth_failed"; readonly error: ApiErrorBody };

export type AccountDetails = {
  readonly name: string;
  readonly email: string;
  readonly kind: AccountState["provider"]["kind"];
  readonly enabled: boolean;
  readonly removing: boolean;
  readonly scope: SyncScope;
  /** Absent until one is changed or added. */
  readonly identities?: readonly Identity[];
  /** As the server last listed them, where it has such a list. */
  readonly remoteIdentities?: readonly RemoteIdentity[];
  readonly traits: ServerTraits;
  readonly link: Link;
  readonly createdAt: number;
  /** When a pass last ended, roughly; null until the first has. */
  readonly syncedAt: number | null;
  /** The versions that `sync.completed` last stated. */
  readonly announced: string | null;
};

export type AccountRow = AccountDetails & {
  readonly id: string;
  readonly state: AccountState | null;
  readonly messageVersion: number;
  readonly mailboxVersion: number;
};

type Stored = { id: string; details: string; state: string | null; messageVersion: number; mailboxVersion: number };

const SELECT =
  "SELECT id, details, state, message_version AS messageVersion, mailbox_version AS mailboxVersion FROM accounts";

function decode({ details, state, ...row }: Stored): AccountRow {
  return { ...(JSON.parse(details) as AccountDetails), ...row, state: fromJson(state) };
}

export function getAccount(db: Database, id: string): AccountRow | undefined {
  const row = db.get<Stored>(`${SELECT} WHERE id = ?`, id);
  return row && decode(row);
}

export function allAccounts(db: Database): AccountRow[] {
  return db.all<Stored>(`${SELECT} ORDER BY id`).map(decode);
}

export function accountIdByIdentity(db: Database, identity: string): string | undefined {
  return db.value("SELECT id FROM accounts WHERE identity = ?", identity);
}

export type SealedConfig = { readonly identity: string; readonly sealed: Uint8Array };

export function insertAccount(
  db: Database,
  id: string,
  config: SealedConfig,
  details: AccountDetails,
  seq: number,
): void {
  db.run(
    "INSERT INTO accounts (id, identity, sealed_config, details, message_version, mailbox_version) VALUES (?, ?, ?, ?, ?, ?)",
    id,
    config.identity,
    config.sealed,
    JSON.stringify(details),
    seq,
    seq,
  );
}

export function getSealedConfig(db: Database, id: string): SealedConfig | undefined {
  return db.get("SELECT identity, sealed_config AS sealed FROM accounts WHERE id = ?", id);
}

export function allSealedConfigs(db: Database): Uint8Array[] {
  return db
    .all<Pick<SealedConfig, "sealed">>("SELECT sealed_config AS sealed FROM accounts")
    .map(({ sealed }) => sealed);
}

export function setSealedConfig(db: Database, id: string, config: SealedConfig): void {
  db.run("UPDATE accounts SET identity = ?, sealed_config = ? WHERE id = ?", config.identity, config.sealed, id);
}

export function changeAccountDetails(db: Database, id: string, change: Partial<AccountDetails>): void {
  const details = fromJson<AccountDetails>(db.value<string>("SELECT details FROM accounts WHERE id = ?", id));
  db.run("UPDATE accounts SET details = ? WHERE id = ?", JSON.stringify({ ...details, ...change }), id);
}

export function setAccountState(db: Database, id: string, state: AccountState): void {
  db.run("UPDATE accounts SET state = ? WHERE id = ?", toJson(state), id);
}

export function setScopeVersion(db: Database, id: string, objectType: "message" | "mailbox", seq: number): void {
  db.run(`UPDATE accounts SET ${objectType}_version = ? WHERE id = ?`, seq, id);
}
