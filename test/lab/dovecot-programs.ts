import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { hasApt, libraryFolders, type Program, requireOnPath, unpackedPackages } from "./packages.ts";

const PACKAGES = ["dovecot-core", "dovecot-imapd", "dovecot-submissiond"];

// Dovecot has these paths compiled in, with no setting for them. They are rewritten to relative paths of the same
// length, which resolve through a link in base_dir, the folder where every Dovecot process starts.
const COMPILED_PATHS = ["/usr/lib/dovecot/modules", "/usr/bin/doveconf"];
const LINK = "pkgs";

export type DovecotPrograms = Program & { readonly config: string };

/** Fetches Dovecot if need be. Gives its unpacked folder, or nothing where the one on PATH has to do. */
export async function fetchDovecot(): Promise<string | undefined> {
  if (hasApt()) return unpackedPackages("dovecot", PACKAGES, relocate);
  requireOnPath("dovecot", PACKAGES);
  return undefined;
}

/** Makes Dovecot runnable from `baseDir`; with `copy`, also for a user who cannot read the checkout. */
export async function placeDovecot(baseDir: string, copy: boolean): Promise<DovecotPrograms> {
  const unpacked = await fetchDovecot();
  if (!unpacked) return { path: requireOnPath("dovecot", PACKAGES), env: {}, config: "" };
  const root = copy ? join(baseDir, "programs") : unpacked;
  if (copy) {
    cpSync(unpacked, root, { recursive: true, verbatimSymlinks: true, filter: (path) => !path.endsWith("/usr/share") });
  }
  symlinkSync(join(root, "usr"), join(baseDir, LINK));
  const libexec = join(root, "usr/lib/dovecot");
  return {
    path: join(root, "usr/sbin/dovecot"),
    env: { LD_LIBRARY_PATH: [libexec, ...libraryFolders(root)].join(delimiter) },
    config: `
libexec_dir = ${libexec}
mail_plugin_dir = ${libexec}/modules
import_environment = $import_environment LD_LIBRARY_PATH`,
  };
}

function relocate(root: string): void {
  for (const entry of readdirSync(root, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = join(entry.parentPath, entry.name);
    const before = readFileSync(file, "latin1");
    const after = COMPILED_PATHS.reduce((text, path) => text.replaceAll(path, path.replace("/usr", LINK)), before);
    if (after !== before) writeFileSync(file, after, "latin1");
  }
}
