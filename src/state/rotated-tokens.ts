import { deleteRotatedToken, setRotatedToken } from "../store/rotated-tokens.ts";
import type { Transaction } from "./transaction.ts";

export function storeRotatedToken(tx: Transaction, grantName: string, sealed: Uint8Array): void {
  setRotatedToken(tx.db, grantName, sealed, tx.now);
}

export function forgetRotatedToken(tx: Transaction, grantName: string): void {
  deleteRotatedToken(tx.db, grantName);
}
