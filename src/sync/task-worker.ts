/** Runs a task of one of the workers' modules, so that no large message stays behind in the thread. */
import { move, transferableSymbol, valueSymbol } from "piscina";
import { collectGarbage, largeBuffersIn } from "../state/large-buffers.ts";

export type Task = { readonly module: string; readonly name: string; readonly input: unknown };

export async function run({ module, name, input }: Task): Promise<unknown> {
  const result: unknown = await (await import(module))[name](input);
  const [taken, given] = [[...largeBuffersIn(input)], [...largeBuffersIn(result)]];
  if (taken.length + given.length === 0) return result;
  // piscina holds on to the input until the next task.
  structuredClone(taken, { transfer: taken });
  collectGarbage();
  return move({ [transferableSymbol]: given, [valueSymbol]: result as object });
}
