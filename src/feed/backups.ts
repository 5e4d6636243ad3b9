import { randomUUID } from "node:crypto";
import { open, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { addAbortSignal, type Readable } from "node:stream";
import { ApiError } from "../model/errors.ts";
import { forbidden, type Grant, OWNER } from "../model/grant.ts";
import type { State } from "../state/index.ts";

/** Hands out copies of the database. Each is spooled first, so a slow reader holds no read open. */
export class Backups {
  readonly #state: State;
  readonly #spoolDirectory: string;
  #underWay: AbortController | null = null;

  constructor(state: State, spoolDirectory: string) {
    this.#state = state;
    this.#spoolDirectory = spoolDirectory;
  }

  /** A download does not outlive the admin token that asked for it. */
  endWithin(holder: string): void {
    if (holder === OWNER.holder) this.#underWay?.abort();
  }

  async open(grant: Grant): Promise<{ size: number; body: Readable }> {
    if (grant.holder !== OWNER.holder) throw forbidden("Only the admin token itself can take a backup.");
    // Each takes as much disk as the database.
    if (this.#underWay) throw new ApiError("conflict", "Another backup is under way. Wait for it to end.");
    this.#underWay = new AbortController();
    const { signal } = this.#underWay;
    const release = (): void => {
      this.#underWay = null;
    };
    const path = join(this.#spoolDirectory, randomUUID());
    try {
      await this.#state.backUp(path);
      const { size } = await stat(path);
      const file = await open(path);
      if (signal.aborted) {
        await file.close();
        throw forbidden("The token has been revoked.");
      }
      return { size, body: addAbortSignal(signal, file.createReadStream().once("close", release)) };
    } catch (error) {
      release();
      throw error;
    } finally {
      // An open file outlives its name.
      await rm(path, { force: true });
    }
  }
}
