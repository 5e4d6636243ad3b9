// A private Cyrus on loopback, with JMAP and IMAP over the same mail. It runs and ends as the lab's Dovecot does.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type CyrusPorts, DOMAIN, imapdConf, masterConf } from "./cyrus-config.ts";
import { otherClient } from "./other-client.ts";
import { asRoot, findOwner, handOver, serverFolder } from "./owner.ts";
import { hasApt, libraryFolders, unpackedPackages } from "./packages.ts";
import { freePort, removeAtExit, spawnTethered, type Tethered, whenReady } from "./processes.ts";

const PACKAGES = [
  "cyrus-common",
  "cyrus-imapd",
  "cyrus-caldav",
  "sasl2-bin",
  "libsasl2-modules",
  "libsasl2-modules-db",
];
const STATE_FOLDERS = ["conf/db", "conf/socket", "conf/proc", "conf/lock", "spool", "search", "sieve", "tmp"];
const SAVED = ["conf", "spool", "search", "sasldb"];

/** The username is also the user's address. */
export type CyrusUser = { readonly username: string; readonly password: string };

export type Cyrus = CyrusPorts & {
  /** The user has an inbox and the five usual folders. */
  addUser(): Promise<CyrusUser>;
  /** Builds the index that text searches need. */
  index(): void;
  /** Copies the users and their mail into a folder. No client may be writing. */
  save(folder: string): void;
  log(): string;
  stop(): Promise<void>;
};

/** Fetches Cyrus if need be, and gives its unpacked folder. */
export function fetchCyrus(): Promise<string> {
  if (!hasApt())
    throw new Error(`The lab runs Cyrus from Debian's ${PACKAGES.join(", ")}, and this system has no apt.`);
  return unpackedPackages("cyrus", PACKAGES, (root) => rmSync(join(root, "usr/share"), { recursive: true }));
}

type Options = {
  /** Mail that is submitted over JMAP goes to the SMTP server here. */
  readonly relayPort?: number;
  /** Begin with the users and mail that `save` put in this folder. */
  readonly saved?: string;
};

export async function startCyrus({ relayPort, saved }: Options = {}): Promise<Cyrus> {
  const owner = findOwner();
  const dir = serverFolder("cyrus");
  const folder = removeAtExit(dir);
  if (saved) execFileSync("cp", ["-R", `${saved}/.`, dir]);
  if (saved) rmSync(join(dir, "conf/socket"), { recursive: true });
  for (const name of STATE_FOLDERS) mkdirSync(join(dir, name), { recursive: true });
  const unpacked = await fetchCyrus();
  // As nobody, it may be unable to read the checkout.
  const root = asRoot ? join(dir, "programs") : unpacked;
  if (asRoot) cpSync(unpacked, root, { recursive: true, verbatimSymlinks: true });
  const libraries = libraryFolders(root);
  const bin = join(root, "usr/lib/cyrus/bin");
  const options = {
    cwd: dir,
    env: {
      LD_LIBRARY_PATH: libraries.join(delimiter),
      SASL_PATH: libraries.map((library) => join(library, "sasl2")).join(delimiter),
      CYRUS_USER: owner.user,
      TZ: "UTC",
    },
    ...(asRoot && { uid: owner.uid, gid: owner.gid }),
  };
  writeFileSync(join(dir, "imapd.conf"), imapdConf(dir, owner.user, relayPort ?? (await freePort())));

  async function launch(): Promise<{ server: Tethered; ports: CyrusPorts }> {
    const ports = { httpPort: await freePort(), imapPort: await freePort() };
    writeFileSync(join(dir, "master.conf"), masterConf(dir, bin, ports));
    handOver(owner, dir);
    const args = ["-C", join(dir, "imapd.conf"), "-M", join(dir, "master.conf"), "-p", join(dir, "master.pid"), "-D"];
    const server = await spawnTethered(join(bin, "master"), args, options);
    // A service is forked only once all ports are open, and the first thing that it does is to make its lock file.
    const services = ["http", "imap"].map((name) => join(dir, `conf/socket/${name}-0.lock`));
    try {
      await whenReady(server, "Cyrus", () => services.every(existsSync) || undefined);
      return { server, ports };
    } catch (error) {
      if (/Address already in use|unable to create \w+ listener/.test(server.output())) return launch();
      throw error;
    }
  }
  const { server, ports } = await launch();

  return {
    ...ports,
    async addUser(): Promise<CyrusUser> {
      const name = `user${randomBytes(5).toString("hex")}`;
      const user = { username: `${name}@${DOMAIN}`, password: `secret-${randomBytes(6).toString("hex")}` };
      const args = ["-p", "-c", "-f", join(dir, "sasldb"), "-u", DOMAIN, name];
      execFileSync(join(root, "usr/sbin/saslpasswd2"), args, { ...options, input: user.password });
      // The first IMAP login makes the folders.
      await otherClient(ports, user).contents();
      return user;
    },
    // Without -i it indexes the first batch of a large mailbox again and again.
    index: () =>
      void execFileSync(join(bin, "squatter"), ["-C", join(dir, "imapd.conf"), "-i"], { ...options, stdio: "pipe" }),
    save: (target) => void execFileSync("cp", ["-R", ...SAVED.map((name) => join(dir, name)), target]),
    log: server.output,
    async stop(): Promise<void> {
      await server.end("SIGKILL");
      await folder.release();
    },
  };
}
