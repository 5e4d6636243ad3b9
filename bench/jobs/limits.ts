import type { Settings, Table } from "../job.ts";
import { extremes } from "../limits/extremes.ts";
import { growth } from "../limits/growth.ts";

export async function run(settings: Settings): Promise<Table[]> {
  return [await growth(settings), await extremes(settings)];
}
