// Questions go to standard error, so that a command's result can still be piped.
import * as clack from "@clack/prompts";
import { EXIT, Failure } from "../failure.ts";
import { harmless } from "./output.ts";

const output = process.stderr;

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && output.isTTY);
}

async function answerTo<Value>(question: Promise<Value | symbol>): Promise<Value> {
  const answer = await question;
  if (typeof answer === "symbol") throw new Failure(EXIT.interrupted, "Cancelled.");
  return answer;
}

/** `faultOf` says what is wrong with an answer, if anything. */
export async function askText(
  message: string,
  initialValue: string | undefined,
  faultOf: (answer: string) => string | undefined = (answer) => (answer ? undefined : "This is needed."),
): Promise<string> {
  const validate = (answer: string | undefined): string | undefined => faultOf(answer?.trim() ?? "");
  const question = clack.text({ message, initialValue: harmless(initialValue ?? ""), validate, output });
  return (await answerTo<string>(question)).trim();
}

export function askSecret(message: string): Promise<string> {
  const validate = (answer: string | undefined): string | undefined => (answer ? undefined : "This is needed.");
  return answerTo<string>(clack.password({ message, validate, output }));
}

export function askYes(message: string, initialValue: boolean): Promise<boolean> {
  return answerTo<boolean>(clack.confirm({ message: harmless(message), initialValue, output }));
}
