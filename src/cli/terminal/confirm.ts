import { EXIT, Failure, usageError } from "../failure.ts";
import { askYes, canAsk } from "./ask.ts";

/** For what cannot be undone: a person is asked, and a script passes `--yes`. */
export async function confirm(consequence: string, yes: boolean | undefined): Promise<void> {
  if (yes) return;
  if (!canAsk()) throw usageError(`${consequence} Pass --yes to go ahead.`);
  if (!(await askYes(`${consequence} Go ahead?`, false))) throw new Failure(EXIT.interrupted, "Cancelled.");
}
