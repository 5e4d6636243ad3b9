import type { Database } from "./database.ts";

export function rotatedToken(db: Database, grantName: string): Uint8Array | undefined {
  return db.value("SELECT sealed FROM rotated_tokens WHERE grant_name = ?", grantName);
}

export function grantsRotatedBefore(db: Database, time: number): string[] {
  return db
    .all<{ name: string }>("SELECT grant_name AS name FROM rotated_tokens WHERE rotated_at < ?", time)
    .map(({ name }) => name);
}

export function setRotatedToken(db: Database, grantName: string, sealed: Uint8Array, now: number): void {
  db.run(
    "INSERT OR REPLACE INTO rotated_tokens (grant_name, sealed, rotated_at) VALUES (?, ?, ?)",
    grantName,
    sealed,
    now,
  );
}

export function deleteRotatedToken(db: Database, grantName: string): void {
  db.run("DELETE FROM rotated_tokens WHERE grant_name = ?", grantName);
}
