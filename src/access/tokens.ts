import { hash, hkdfSync } from "node:crypto";
import { EventEmitter } from "node:events";
import { caveatsOf, encodeCaveats } from "../model/caveats.ts";
import { forbidden, type Grant, OWNER, requireAction } from "../model/grant.ts";
import { decodeMacaroon, type Macaroon, mintMacaroon, verifyMacaroon } from "../model/macaroon.ts";
import type { MintedToken, NewToken } from "../model/token.ts";
import type { State } from "../state/index.ts";

/** Any holder can make endless narrowed tokens. */
const MAX_VERIFIED = 256;

/** Where the admin token is kept for its owner. */
export type AdminTokenFile = { readonly exists: () => boolean; readonly write: (token: string) => void };

/**
 * Mints and checks macaroons. The signing key is derived from the secret key outside the database and a salt inside
 * it, so neither a copy of the database nor an old key alone can forge a token.
 */
export class Tokens {
  /** Tells the holder under which all tokens have ended. */
  readonly revocations = new EventEmitter<{ revoked: [holder: string] }>();
  readonly #state: State;
  readonly #masterKey: string;
  readonly #adminFile: AdminTokenFile;
  #rootKey = new Uint8Array();
  /** Tokens whose signature holds under the root key. By digest, so the time of a lookup tells nothing of them. */
  readonly #verified = new Map<string, Macaroon>();

  constructor(state: State, masterKey: string, adminFile: AdminTokenFile) {
    this.#state = state;
    this.#masterKey = masterKey;
    this.#adminFile = adminFile;
  }

  /** Returns the admin token. Deleting its file is a way to replace it. */
  start(): Promise<string> {
    return this.#loadRoot(!this.#adminFile.exists());
  }

  /** Null for a token that is malformed, forged or revoked. An expired one still has a grant, for the audit log. */
  async grantOf(token: string): Promise<Grant | null> {
    const macaroon = this.#verify(token);
    return macaroon && this.#state.read.grantOf(macaroon.identifier, macaroon.caveats);
  }

  async mint(grant: Grant, { name, ...requested }: NewToken): Promise<MintedToken> {
    const caveats = [...caveatsOf(grant), ...encodeCaveats(requested)];
    // Too many caveats must be refused before the token is on record.
    mintMacaroon(this.#rootKey, "t".repeat(32), caveats);
    const id = await this.#state.write.createToken(grant, name, requested, caveats);
    return { id, token: mintMacaroon(this.#rootKey, id, caveats) };
  }

  async revoke(grant: Grant, id: string): Promise<void> {
    this.revocations.emit("revoked", await this.#state.write.revokeToken(grant, id));
  }

  /** The new token goes to the file alone, so whoever took the old one gains nothing by asking for it. */
  async replaceAdminToken(grant: Grant): Promise<void> {
    requireAction(grant, "manage");
    if (grant.holder !== OWNER.holder) throw forbidden("Only the admin token itself can do this.");
    await this.#loadRoot(true);
    this.revocations.emit("revoked", OWNER.holder);
  }

  #verify(token: string): Macaroon | null {
    const digest = hash("sha256", token, "base64");
    const known = this.#verified.get(digest);
    if (known) return known;
    const macaroon = decodeMacaroon(token);
    if (!macaroon || !verifyMacaroon(this.#rootKey, macaroon)) return null;
    if (this.#verified.size >= MAX_VERIFIED) this.#verified.clear();
    this.#verified.set(digest, macaroon);
    return macaroon;
  }

  async #loadRoot(replace: boolean): Promise<string> {
    const { adminId, salt } = await this.#state.write.tokenRoot(replace);
    this.#rootKey = new Uint8Array(hkdfSync("sha256", this.#masterKey, salt, "letterd tokens", 32));
    this.#verified.clear();
    const token = mintMacaroon(this.#rootKey, adminId, []);
    this.#adminFile.write(token);
    return token;
  }
}
