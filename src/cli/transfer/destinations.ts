// Finds or makes the mailbox for each folder of an archive. The same folder always leads to the same mailbox, in this
// import and the next, and a mailbox is used only once its server has confirmed it.

import { sameName } from "../../client/names.ts";
import { ApiError, hasCode } from "../../model/errors.ts";
import { INBOX } from "../archive/message.ts";
import type { Connection } from "../daemon/connect.ts";
import type { Mailbox } from "../daemon/mailboxes.ts";
import type { Mutation } from "../daemon/mutations.ts";
import { note } from "../terminal/output.ts";
import { roleOfName } from "./roles.ts";

type Place = Pick<Mailbox, "id" | "name" | "parentId" | "role" | "holdsMail">;

export type Target = {
  readonly connection: Connection;
  readonly accountId: string;
  readonly settle: (accepted: Mutation) => Promise<Mutation>;
};

const GMAIL_PARENT = /^\[(gmail|google mail)\]$/i;
/** With its parents, a longer name may not fit in one file name on the server. */
const MAX_NAME_LENGTH = 200;
/** Wildcards of LIST (RFC 9051 6.3.9), and what servers that keep folders as directories refuse. */
const OFTEN_REFUSED = /[./\\%*:"]|^[~#]/g;

export class Destinations {
  readonly #target: Target;
  readonly #places: Place[];
  readonly #root: readonly string[];
  readonly #found = new Map<string, Promise<Place>>();

  /** A `root` takes the archive's inbox and its mail without a folder, and the other folders go below it. */
  constructor(target: Target, existing: readonly Mailbox[], root: readonly string[]) {
    this.#target = target;
    this.#places = [...existing];
    this.#root = root;
  }

  /** Throws `provider_error` if the server will not have the mailbox. Calls must not overlap. */
  async mailboxIdOf(folder: readonly string[]): Promise<string> {
    const place = await this.#placeOf(this.#pathOf(folder));
    return (place.holdsMail ? place : await this.#child(place, "Messages")).id;
  }

  #pathOf(folder: readonly string[]): readonly string[] {
    const isTop = folder.length === 0 || (folder.length === 1 && roleOfName(folder[0] ?? "")?.role === "inbox");
    if (this.#root.length > 0) return isTop ? this.#root : [...this.#root, ...folder];
    const [top = INBOX, ...rest] = folder;
    return GMAIL_PARENT.test(top) && roleOfName(rest[0] ?? "") ? rest : [top, ...rest];
  }

  async #placeOf([top = INBOX, ...rest]: readonly string[]): Promise<Place> {
    let place = await this.#child(null, top);
    for (const name of rest) place = await this.#child(place, name);
    return place;
  }

  #child(parent: Place | null, name: string): Promise<Place> {
    const key = JSON.stringify([parent?.id, name]);
    const place = this.#found.get(key) ?? this.#findOrCreate(parent?.id ?? null, tidy(name));
    this.#found.set(key, place);
    return place;
  }

  async #findOrCreate(parentId: string | null, name: string): Promise<Place> {
    const siblings = this.#places.filter((place) => place.parentId === parentId);
    const standard = parentId === null ? roleOfName(name) : undefined;
    const existing =
      siblings.find((place) => place.name === name) ??
      siblings.find((place) => sameName(place.name, name)) ??
      this.#places.find(({ role }) => role === standard?.role);
    if (existing) return existing;
    if (standard && standard.usualName !== name) return this.#findOrCreate(null, standard.usualName);
    try {
      return await this.#create(parentId, name);
    } catch (error) {
      const plainer = plainerName(name, error);
      if (plainer === name) throw error;
      const place = await this.#findOrCreate(parentId, plainer);
      note(`The server allows no folder "${name}", so it is called "${place.name}".`);
      return place;
    }
  }

  async #create(parentId: string | null, name: string): Promise<Place> {
    const { connection, accountId, settle } = this.#target;
    const input = { path: { accountId }, body: { name, parentId } };
    const { status, entityId, error } = await settle(
      await connection.client.post("/v1/accounts/{accountId}/mailboxes", input),
    );
    if (status !== "confirmed" || entityId === null)
      throw new ApiError("provider_error", `The folder "${name}" could not be made. ${error?.message ?? ""}`);
    const place = { id: entityId, name, parentId, role: null, holdsMail: true };
    this.#places.push(place);
    return place;
  }
}

function tidy(name: string): string {
  const printable = name.normalize("NFC").replace(/[\p{Cc}\p{Cs}]/gu, " ");
  return [...printable].slice(0, MAX_NAME_LENGTH).join("").trim() || "_";
}

function plainerName(name: string, refusal: unknown): string {
  const separator = hasCode(refusal, "invalid_request") && refusal.details?.separator;
  if (typeof separator === "string") return name.replaceAll(separator, "_");
  return hasCode(refusal, "provider_error") ? name.replace(OFTEN_REFUSED, "_") : name;
}
