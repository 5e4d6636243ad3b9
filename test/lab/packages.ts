// Debian packages unpacked under .cache/, never installed. A package folder appears by one rename, so it is
// either absent or whole, and of two runs that fetch at once the slower discards its copy.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const run = promisify(execFile);

export type Program = { readonly path: string; readonly env: Readonly<Record<string, string>> };

export function findOnPath(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin", "/usr/local/sbin"];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export function hasApt(): boolean {
  return findOnPath("apt-get") !== undefined && findOnPath("dpkg") !== undefined;
}

export function requireOnPath(name: string, packages: readonly string[]): string {
  const path = findOnPath(name);
  if (path) return path;
  throw new Error(
    `${name} is not on PATH, and this system has no apt to fetch it with. ` +
      `Install it (Debian calls it ${packages.join(", ")}) and run this again.`,
  );
}

/** The program on PATH, or else the one in its Debian package. */
export async function program(name: string, debianPackage: string): Promise<Program> {
  if (findOnPath(name) || !hasApt()) return { path: requireOnPath(name, [debianPackage]), env: {} };
  const root = await unpackedPackages(debianPackage, [debianPackage]);
  return { path: join(root, "usr/bin", name), env: { LD_LIBRARY_PATH: libraryFolders(root).join(delimiter) } };
}

export function libraryFolders(root: string): string[] {
  return [join(root, "usr/lib"), join(root, "lib")]
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => [
      folder,
      ...readdirSync(folder)
        .filter((name) => name.includes("-linux-"))
        .map((name) => join(folder, name)),
    ]);
}

/**
 * The folder holding these packages and the dependencies that this machine lacks, laid out as under `/`.
 * `adapt` changes a fresh copy before anyone else can see it.
 */
export async function unpackedPackages(
  name: string,
  packages: readonly string[],
  adapt?: (root: string) => void,
): Promise<string> {
  const root = join(cacheFolder(), name);
  if (existsSync(root)) return root;
  process.stderr.write(`Downloading ${packages.join(", ")} with apt into ${root}. Nothing is installed.\n`);
  const work = mkdtempSync(`${root}.partial-`);
  try {
    const fresh = join(work, "root");
    for (const archive of await download(packages, work)) await run("dpkg", ["-x", archive, fresh]);
    adapt?.(fresh);
    renameSync(fresh, root);
  } catch (error) {
    if (!existsSync(root)) throw error;
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
  return root;
}

function cacheFolder(): string {
  const folder = fileURLToPath(new URL("../../.cache/packages", import.meta.url));
  mkdirSync(folder, { recursive: true });
  return realpathSync(folder);
}

async function download(packages: readonly string[], work: string): Promise<string[]> {
  for (const folder of ["lists/partial", "cache/archives/partial"]) mkdirSync(join(work, folder), { recursive: true });
  const settings = [
    `Dir::State::Lists=${join(work, "lists")}`,
    `Dir::Cache=${join(work, "cache")}`,
    "Debug::NoLocking=true",
    "Acquire::Languages=none",
    "Acquire::Retries=3",
    // As root, apt would download as _apt, who may not reach the checkout.
    `APT::Sandbox::User=${userInfo().username}`,
  ].flatMap((setting) => ["-o", setting]);
  const apt = async (...args: string[]): Promise<{ stdout: string; stderr: string }> =>
    run("apt-get", [...settings, ...args], { cwd: work, env: { ...process.env, LC_ALL: "C" } });

  // One unreachable source need not matter, so its complaint is shown only if the packages cannot be had.
  const update = await apt("update").then(({ stderr }) => stderr, String);
  try {
    const plan = await apt("install", "--simulate", "--no-install-recommends", ...packages);
    const lacking = plan.stdout.match(/(?<=^Inst )\S+/gm) ?? [];
    await apt("download", ...new Set([...packages, ...lacking]));
  } catch (cause) {
    throw new Error(`apt could not download ${packages.join(", ")}. Is the network up?\n${update}`, { cause });
  }
  return readdirSync(work)
    .filter((file) => file.endsWith(".deb"))
    .map((file) => join(work, file));
}
