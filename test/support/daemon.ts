import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startDaemon } from "../../dist/server/daemon.js";
import { labNetwork } from "../lab/network.ts";
import { apiClient } from "./api.ts";

/** The production daemon, in this process, on a new data folder and a free port that it keeps across restarts. */
export async function startTestDaemon(options = {}, declaredApi = undefined) {
  const dataDir = options.dataDir ?? mkdtempSync(join(tmpdir(), "letterd-test-"));
  const start = (port) =>
    startDaemon(
      { dataDir, host: "127.0.0.1", port, logLevel: "error", network: labNetwork(), ...options },
      declaredApi,
    );
  let daemon = await start(0);
  const { url } = daemon;
  const api = apiClient(url, daemon.adminToken);
  return {
    url,
    dataDir,
    /** As the admin. */
    api,
    /** A client with a new token that has these caveats. */
    async mint(caveats) {
      const { id, token } = await api.post("/tokens", { name: "test", ...caveats });
      return { ...apiClient(url, token), id };
    },
    async restart(whileDown = async () => {}) {
      await daemon.stop();
      await whileDown();
      daemon = await start(Number(new URL(url).port));
    },
    async stop() {
      await daemon.stop();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
