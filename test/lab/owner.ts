// The lab's servers run as one ordinary user: the present one, or nobody when the tests run as root.
import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Owner } from "./dovecot-config.ts";

export const asRoot = process.getuid?.() === 0;

export function findOwner(): Owner {
  const id = (flag: string): string => execFileSync("id", asRoot ? [flag, "nobody"] : [flag], { encoding: "utf8" });
  return { uid: Number(id("-u")), gid: Number(id("-g")), user: id("-un").trim(), group: id("-gn").trim() };
}

export function handOver(owner: Owner, path: string): void {
  if (asRoot) execFileSync("chown", ["-hR", `${owner.uid}:${owner.gid}`, path]);
}

/** Root's own temporary folder may be closed to nobody. */
export function serverFolder(name: string): string {
  return mkdtempSync(join(asRoot ? "/tmp" : tmpdir(), `${name}-`));
}
