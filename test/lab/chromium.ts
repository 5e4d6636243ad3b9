import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { findOnPath, hasApt, libraryFolders, type Program, requireOnPath, unpackedPackages } from "./packages.ts";

const PACKAGES = ["chromium", "chromium-common", "fonts-dejavu-core"];

const FONTS = `<fontconfig>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>`;

/** The Chromium or Chrome on PATH, or else Debian's. */
export async function fetchChromium(): Promise<Program> {
  const installed = findOnPath("chromium") ?? findOnPath("google-chrome");
  if (installed || !hasApt()) return { path: installed ?? requireOnPath("chromium", PACKAGES), env: {} };
  const root = await unpackedPackages("chromium", PACKAGES, (fresh) => writeFileSync(join(fresh, "fonts.conf"), FONTS));
  // PulseAudio's library finds its own helper by an absolute path.
  const libraries = libraryFolders(root).flatMap((folder) => [folder, join(folder, "pulseaudio")]);
  return {
    // Debian's /usr/bin/chromium is a script that names the installed place.
    path: join(root, "usr/lib/chromium/chromium"),
    env: {
      LD_LIBRARY_PATH: libraries.join(delimiter),
      FONTCONFIG_FILE: join(root, "fonts.conf"),
      XDG_CACHE_HOME: join(root, "cache"),
    },
  };
}

/** It can reach this machine's loopback address and nothing else. */
export async function launchChromium(): Promise<Browser> {
  const { path, env } = await fetchChromium();
  return chromium.launch({
    executablePath: path,
    env: { ...process.env, ...env },
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}
