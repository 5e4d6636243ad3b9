import type { Grant } from "../../model/grant.ts";
import type { CursorList, List } from "../../model/page.ts";
import type { AuditEntry, MintedToken, NewToken, TokenState } from "../../model/token.ts";

export type AccessCalls = {
  /** Null for a token that is malformed, forged or revoked. The caller checks `expiresAt`. */
  authenticate(token: string): Promise<Grant | null>;
  passesMessageGate(grant: Grant, accountId: string, messageId: string): Promise<boolean>;
  recordRequest(grant: Grant, request: Omit<AuditEntry, "at" | "tokenId" | "narrowed">): void;
  whoami(grant: Grant): Promise<TokenState>;
  mintToken(grant: Grant, token: NewToken): Promise<MintedToken>;
  listTokens(grant: Grant): Promise<List<TokenState>>;
  revokeToken(grant: Grant, id: string): Promise<void>;
  replaceAdminToken(grant: Grant): Promise<void>;
  listAudit(
    grant: Grant,
    request: { tokenId?: string; limit?: number; cursor?: string },
  ): Promise<CursorList<AuditEntry>>;
};
