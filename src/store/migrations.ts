import type Sqlite from "better-sqlite3";
import { ApiError } from "../model/errors.ts";
import { ACCESS_SCHEMA } from "./schema/access.ts";
import { ALLOWANCE_SCHEMA } from "./schema/allowance.ts";
import { AUTOMATION_SCHEMA } from "./schema/automation.ts";
import { LOG_SCHEMA } from "./schema/log.ts";
import { MAIL_SCHEMA } from "./schema/mail.ts";
import { OUTBOX_SCHEMA } from "./schema/outbox.ts";
import { SENDING_SCHEMA } from "./schema/sending.ts";
import { SYNC_SCHEMA } from "./schema/sync.ts";

/** Entry n brings the format from version n to n + 1. A released entry never changes. */
const MIGRATIONS: readonly string[] = [
  [
    LOG_SCHEMA,
    MAIL_SCHEMA,
    SYNC_SCHEMA,
    ALLOWANCE_SCHEMA,
    OUTBOX_SCHEMA,
    SENDING_SCHEMA,
    ACCESS_SCHEMA,
    AUTOMATION_SCHEMA,
  ].join(""),
];

export function migrate(sqlite: Sqlite.Database): void {
  const version = sqlite.pragma("user_version", { simple: true }) as number;
  if (version > MIGRATIONS.length) {
    throw new ApiError(
      "conflict",
      `${sqlite.name} has format ${version}, but this letterd reads up to ${MIGRATIONS.length}. Upgrade letterd.`,
    );
  }
  sqlite.transaction(() => {
    for (const migration of MIGRATIONS.slice(version)) sqlite.exec(migration);
    sqlite.pragma(`user_version = ${MIGRATIONS.length}`);
  })();
}
