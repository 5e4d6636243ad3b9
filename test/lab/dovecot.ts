// A private Dovecot on loopback. All of it runs as one ordinary user (nobody, when the tests run as root), so it
// needs no system users of its own; its processes and its folder go when it is stopped or the test run dies.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { configFiles, type DovecotOptions, type Owner, type Ports } from "./dovecot-config.ts";
import { type DovecotPrograms, placeDovecot } from "./dovecot-programs.ts";
import { asRoot, findOwner, handOver, serverFolder } from "./owner.ts";
import { program } from "./packages.ts";
import { freePort, removeAtExit, spawnTethered, type Tethered, whenReady } from "./processes.ts";

export const PLAIN_IMAP4REV1: readonly string[] = ["IMAP4rev1"];
export const CONDSTORE_ONLY: readonly string[] = ["IMAP4rev1", "ENABLE", "IDLE", "UIDPLUS", "MOVE", "CONDSTORE"];

export type LabUser = { readonly username: string; readonly password: string; readonly maildir: string };

/** A port that the options did not ask for is 0. */
export type Dovecot = Ports & {
  readonly host: string;
  /** PEM; empty without `tls`. */
  readonly certificate: string;
  /** The same as a file, for NODE_EXTRA_CA_CERTS. */
  readonly certificateFile: string;
  /** The user can log in at once, with or without an `@domain` after the name. */
  addUser(name?: string): LabUser;
  setPassword(username: string, password: string): void;
  log(): string;
  stop(): Promise<void>;
};

export async function startDovecot(options: DovecotOptions = {}): Promise<Dovecot> {
  const owner = findOwner();
  const dir = serverFolder("dovecot");
  const folder = removeAtExit(dir);
  for (const name of ["run", "state", "mail", "passwords"]) mkdirSync(join(dir, name));
  const programs = await placeDovecot(join(dir, "run"), asRoot);
  const certificate = options.tls ? await makeCertificate(dir) : "";
  const { server, ports } = await launch(dir, programs, owner, options);

  function setPassword(username: string, password: string): void {
    const file = join(dir, "passwords", loginName(username));
    writeFileSync(file, JSON.stringify({ password: `{PLAIN.B64}${Buffer.from(password).toString("base64")}` }));
    handOver(owner, file);
  }

  return {
    ...ports,
    host: "127.0.0.1",
    certificate,
    certificateFile: join(dir, "cert.pem"),
    addUser(username: string = `user${randomBytes(5).toString("hex")}`): LabUser {
      const home = join(dir, "mail", loginName(username));
      const maildir = join(home, "Maildir");
      for (const name of ["cur", "new", "tmp"]) mkdirSync(join(maildir, name), { recursive: true });
      handOver(owner, home);
      const password = `secret-${randomBytes(6).toString("hex")}`;
      setPassword(username, password);
      return { username, password, maildir };
    },
    setPassword,
    log: server.output,
    async stop(): Promise<void> {
      await server.end("SIGKILL");
      await folder.release();
    },
  };
}

async function launch(
  dir: string,
  programs: DovecotPrograms,
  owner: Owner,
  options: DovecotOptions,
): Promise<{ server: Tethered; ports: Ports }> {
  const submission = options.submissionRelayPort !== undefined;
  const ports = {
    imapPort: await freePort(),
    imapsPort: options.tls ? await freePort() : 0,
    submissionPort: submission ? await freePort() : 0,
    submissionsPort: submission && options.tls ? await freePort() : 0,
  };
  const extraConfig = `${programs.config}\n${options.extraConfig ?? ""}`;
  for (const [name, text] of Object.entries(configFiles(dir, ports, owner, { ...options, extraConfig }))) {
    writeFileSync(join(dir, name), text);
  }
  handOver(owner, dir);
  const server = await spawnTethered(programs.path, ["-F", "-c", join(dir, "dovecot.conf")], {
    cwd: join(dir, "run"),
    env: { ...programs.env, TZ: "UTC" },
    ...(asRoot && { uid: owner.uid, gid: owner.gid }),
  });
  try {
    // Dovecot writes this file once it is listening.
    await whenReady(server, "Dovecot (the lab needs 2.3)", () => existsSync(join(dir, "run/master.pid")) || undefined);
    return { server, ports };
  } catch (error) {
    if (/Address already in use|duplicate listener/.test(server.output())) return launch(dir, programs, owner, options);
    throw error;
  }
}

function loginName(username: string): string {
  return username.replace(/@.*/, "").toLowerCase();
}

async function makeCertificate(dir: string): Promise<string> {
  const openssl = await program("openssl", "openssl");
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 -subj /CN=localhost " +
    "-addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout key.pem -out cert.pem";
  execFileSync(openssl.path, request.split(" "), { cwd: dir, env: { ...process.env, ...openssl.env }, stdio: "pipe" });
  return readFileSync(join(dir, "cert.pem"), "utf8");
}
