import { startProxy } from "../../test/lab/proxy.ts";
import type { Settings, Table } from "../job.ts";
import { alternate, median } from "../measure.ts";
import { COLUMNS, cells, checked, type Result, syncLetterd } from "./first-sync.ts";

const ROUND_TRIP_MS = 50;

type Source = {
  readonly protocol: string;
  readonly server: string;
  readonly port: number;
  readonly accountAt: (port: number) => object;
};

/** Times a first sync from a server that holds `mailToSync`: directly, and as if it were far away. */
export async function nearAndFar(settings: Settings, { protocol, server, port, accountAt }: Source): Promise<Table> {
  const proxy = await startProxy(port);
  proxy.delay(ROUND_TRIP_MS);
  const results = await alternate(settings.runs, {
    none: checked(settings, (dir) => syncLetterd(dir, accountAt(port))),
    [`${ROUND_TRIP_MS} ms`]: checked(settings, (dir) => syncLetterd(dir, accountAt(proxy.port))),
  }).finally(proxy.stop);
  const time = (all: readonly Result[] = []): number => median(all.map(({ seconds }) => seconds));
  return {
    title: `First sync of ${settings.messages.toLocaleString("en")} messages over ${protocol}, near and far`,
    columns: ["added round trip", ...COLUMNS, "times as long"],
    rows: results.map(([name, all]) => [name, ...cells(all), (time(all) / time(results[0]?.[1])).toFixed(2)]),
    method:
      `Median of ${settings.runs} alternating runs against one ${server} on loopback, from adding the account until ` +
      "it is idle. A proxy adds the delay and does not limit bandwidth; it and the server share the daemon's cores. " +
      "Every run was checked to hold every message and to find a word from the end of a long body.",
  };
}
