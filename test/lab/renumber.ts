import {
  chownSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * Rewrites the dovecot-uidlist of the folder with this UIDVALIDITY, as restoring a backup would. Each UID rises by
 * one, so a client that trusts its old UIDs finds the wrong mail under them.
 */
export async function renumberMaildirFolder(maildir: string, uidValidity: number): Promise<void> {
  const list = [".", ...readdirSync(maildir)]
    .map((folder) => join(maildir, folder, "dovecot-uidlist"))
    .find((file) => existsSync(file) && readFileSync(file, "latin1").startsWith(`3 V${uidValidity} `));
  if (!list) throw new Error(`No folder in ${maildir} has the UIDVALIDITY ${uidValidity}`);

  // Dovecot's own protocol: whoever creates the lock file may replace the list.
  const lock = `${list}.lock`;
  while (!create(lock)) await sleep(10);
  const [header = "", ...entries] = readFileSync(list, "latin1").split("\n");
  const next = (number: string): string => String(Number(number) + 1);
  const lines = [
    header.replace(/(?<= V)\d+/, String(unusedUidValidity(uidValidity))).replace(/(?<= N)\d+/, next),
    ...entries.map((entry) => entry.replace(/^\d+/, next)),
  ];
  writeFileSync(lock, lines.join("\n"), "latin1");
  const { uid, gid } = statSync(list);
  chownSync(lock, uid, gid);
  renameSync(lock, list);
  // Dovecot reads the list again only when the folder looks changed.
  utimesSync(join(dirname(list), "cur"), new Date(), new Date());
}

let lastUidValidity = 0;

/** Far ahead of the values that Dovecot hands out, which follow the clock, and never the same twice. */
function unusedUidValidity(current: number): number {
  lastUidValidity = Math.max(current, lastUidValidity, Math.floor(Date.now() / 1000) + 1e6) + 1;
  return lastUidValidity;
}

function create(file: string): boolean {
  try {
    writeFileSync(file, "", { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
