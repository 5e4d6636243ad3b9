import { randomUUID } from "node:crypto";
import { open, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { ApiError } from "../model/errors.ts";
import { forbidden, type Grant, OWNER } from "../model/grant.ts";
import type { State } from "../state/index.ts";

/** Hands out copies of the database. Each is spooled first, so a slow reader holds no read open. */
export class Backups {
  readonly #state: State;
  readonly #spoolDirectory: string;
  #isBusy = false;

  constructor(state: State, spoolDirectory: string) {
    this.#state = state;
    this.#spoolDirectory = spoolDirectory;
  }

  async open(grant: Grant): Promise<{ size: number; body: Readable }> {
    if (grant.holder !== OWNER.holder) throw forbidden("Only the admin token itself can take a backup.");
    // Each takes as much disk as the database.
    if (this.#isBusy) throw new ApiError("conflict", "Another backup is under way. Wait for it to end.");
    this.#isBusy = true;
    const release = (): void => {
      this.#isBusy = false;
    };
    const path = join(this.#spoolDirectory, randomUUID());
    try {
      await this.#state.backUp(path);
      const file = await open(path);
      return { size: (await file.stat()).size, body: file.createReadStream().once("close", release) };
    } catch (error) {
      release();
      throw error;
    } finally {
      // An open file outlives its name.
      await rm(path, { force: true });
    }
  }
}
