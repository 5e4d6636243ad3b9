import type { AddressInfo } from "node:net";
import type { FastifyInstance } from "fastify";
import { destination, pino } from "pino";
import { type Api, declareApi } from "../api/index.ts";
import { ApiError } from "../model/errors.ts";
import { createRuntime } from "../runtime/index.ts";
import { startServices } from "../runtime/services.ts";
import { DataDirectory } from "./data-directory.ts";
import { createHttpServer } from "./http.ts";
import { type DaemonOptions, perimeterOptions, reachableHost } from "./options.ts";

export type Daemon = {
  /** Without `/v1`. */
  readonly url: string;
  readonly adminToken: string;
  stop(): Promise<void>;
};

/** If nobody reads the log, lines past this are dropped and the daemon goes on. */
const LOG_BUFFER_BYTES = 8 * 1024 * 1024;

export async function startDaemon(options: DaemonOptions, api: Api = declareApi()): Promise<Daemon> {
  const perimeter = perimeterOptions(options);
  const level = options.logLevel ?? "info";
  const log =
    level === "silent"
      ? pino({ level })
      : pino({ level, base: null }, destination({ fd: 2, sync: false, maxLength: LOG_BUFFER_BYTES }));
  const directory = new DataDirectory(options.dataDir);
  const undo: (() => unknown)[] = [() => directory.release()];
  const stop = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) await step();
  };
  try {
    const services = await startServices({
      databasePath: directory.file("letterd.db"),
      spoolDirectory: directory.file("spool"),
      masterKey: directory.masterKey(options.secretKey),
      adminTokenFile: {
        exists: () => directory.has("admin-token"),
        write: (token) => directory.write("admin-token", `${token}\n`),
      },
      network: options.network,
      log,
    });
    undo.push(() => services.close());
    const urlOf = ({ server }: FastifyInstance): string =>
      `http://${reachableHost(options.host)}:${(server.address() as AddressInfo).port}`;
    const app = await createHttpServer(createRuntime(services), api, perimeter, log, urlOf);
    undo.push(() => app.close());
    await app.listen({ host: options.host, port: options.port }).catch((error: NodeJS.ErrnoException) => {
      throw new ApiError(
        "conflict",
        `Cannot listen on ${options.host}:${options.port} (${error.code}). Pass another --host or --port.`,
      );
    });
    const url = urlOf(app);
    directory.write("daemon.json", `${JSON.stringify({ url, pid: process.pid })}\n`);
    return { url, adminToken: services.adminToken, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
