import type { ControlData, SnapshotScope } from "../../model/events.ts";
import { controlFrame } from "../../model/frames.ts";
import type { Grant } from "../../model/grant.ts";
import { messageAssertion } from "../../model/projections.ts";
import type { Database } from "../../store/database.ts";
import { headSeq } from "../../store/events.ts";
import { messagesByKeys } from "../../store/messages.ts";
import { matchingHits, NEWEST_FIRST } from "../../store/search/evaluate.ts";
import { takePage } from "../reads/cursor.ts";
import { listMailboxes } from "../reads/lists.ts";
import { scopeFilter } from "../reads/scope-filter.ts";
import { openAccount } from "../scope.ts";
import { stateTokensOf } from "../sync/sweep.ts";
import { spool } from "./spool.ts";

type Assertion = ControlData<"snapshot.assertion">;

const BATCH = 1000;

export function spoolSnapshot(db: Database, grant: Grant, scope: SnapshotScope, path: string): void {
  spool(path, snapshotFrames(db, grant, scope));
}

function* snapshotFrames(db: Database, grant: Grant, scope: SnapshotScope): Generator<string> {
  const seq = headSeq(db);
  const stateToken = stateTokensOf(openAccount(db, grant, scope.accountId))[scope.objectType];
  yield controlFrame("snapshot.begin", { scope, seq, stateToken });
  let count = 0;
  for (const assertion of (scope.objectType === "message" ? messageAssertions : mailboxAssertions)(db, grant, scope)) {
    count += 1;
    yield controlFrame("snapshot.assertion", assertion);
  }
  yield controlFrame("snapshot.end", { seq, stateToken, count });
}

function* messageAssertions(
  db: Database,
  grant: Grant,
  { accountId, mailboxId, messageId }: SnapshotScope,
): Generator<Assertion> {
  const { filter } = scopeFilter(
    db,
    grant,
    { accountId, mailboxId: mailboxId ?? undefined, messageId: messageId ?? undefined },
    true,
  );
  let page = takePage(matchingHits(db, filter, NEWEST_FIRST), BATCH, () => true);
  for (;;) {
    for (const record of messagesByKeys(
      db,
      page.items.map(({ key }) => key),
    ))
      yield messageAssertion("backfill", null, record);
    if (!page.last) return;
    page = takePage(matchingHits(db, filter, NEWEST_FIRST, page.last), BATCH, () => true);
  }
}

function mailboxAssertions(db: Database, grant: Grant, { accountId, mailboxId }: SnapshotScope): Assertion[] {
  const mailboxes = listMailboxes(db, grant, accountId).items.filter(({ id }) => id === (mailboxId ?? id));
  return mailboxes.map((after) => ({ id: after.id, before: null, after }));
}
