import type { Database } from "./database.ts";

export type TokenRow = {
  readonly id: string;
  readonly name: string;
  readonly holder: string;
  readonly caveats: readonly string[];
  readonly createdAt: number;
};

type Stored = Omit<TokenRow, "caveats"> & { caveats: string };

const SELECT = "SELECT id, name, holder, caveats, created_at AS createdAt FROM tokens";

function decode(row: Stored): TokenRow {
  return { ...row, caveats: JSON.parse(row.caveats) as string[] };
}

export function getToken(db: Database, id: string): TokenRow | undefined {
  const row = db.get<Stored>(`${SELECT} WHERE id = ?`, id);
  return row && decode(row);
}

export function tokensWithin(db: Database, holder: string): TokenRow[] {
  return db.all<Stored>(`${SELECT} WHERE instr(holder, ?) = 1 ORDER BY id`, holder).map(decode);
}

export function insertToken(db: Database, { id, name, holder, caveats, createdAt }: TokenRow): void {
  const sql = "INSERT INTO tokens (id, name, holder, caveats, created_at) VALUES (?, ?, ?, ?, ?)";
  db.run(sql, id, name, holder, JSON.stringify(caveats), createdAt);
}

export function deleteTokensWithin(db: Database, holder: string): void {
  db.run("DELETE FROM tokens WHERE instr(holder, ?) = 1", holder);
}
