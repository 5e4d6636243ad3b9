import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { ApiError } from "../model/errors.ts";
import type { ProviderConfig } from "../model/provider-config.ts";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts provider settings and tokens under a key that is not in the database. The format is nonce, tag, ciphertext. */
export class Secrets {
  readonly #key: Buffer;

  constructor(masterKey: string) {
    this.#key = Buffer.from(hkdfSync("sha256", masterKey, "", "letterd account secrets", 32));
  }

  seal(secret: ProviderConfig | string): Uint8Array {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#key, nonce);
    const ciphertext = Buffer.concat([cipher.update(JSON.stringify(secret)), cipher.final()]);
    return new Uint8Array(Buffer.concat([nonce, cipher.getAuthTag(), ciphertext]));
  }

  open<Secret extends ProviderConfig | string = ProviderConfig>(sealed: Uint8Array): Secret {
    try {
      const decipher = createDecipheriv("aes-256-gcm", this.#key, sealed.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      });
      decipher.setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      return JSON.parse(
        Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString(),
      ) as Secret;
    } catch {
      const message =
        "The account's settings were saved under another secret key. Put that key back, or give the account its server and password again.";
      throw new ApiError("provider_auth_failed", message, { reason: "secret_key" });
    }
  }
}
