import { randomUUID } from "node:crypto";
import { type Command, Option } from "commander";
import { ConnectionError, type Schemas } from "../../client/http.ts";
import type { Connection } from "../daemon/connect.ts";
import { reportOutcome, settlement } from "../daemon/mutations.ts";
import { EXIT, Failure, reworded } from "../failure.ts";
import { parseFutureTime } from "../future-time.ts";
import { commandLine } from "../invocation.ts";
import { filled, waitOption } from "../options.ts";
import { time } from "../terminal/format.ts";
import { note, print, printResult, toJson } from "../terminal/output.ts";

export type DeliveryFlags = { save?: boolean; at?: string; key?: string; wait: boolean };

export function addDeliveryOptions(command: Command): Command {
  return command
    .addOption(new Option("--save", "keep it in Drafts, and send nothing").conflicts("at"))
    .option("--at <when>", "send later: a span such as 2h, or a date and time", parseFutureTime)
    .option("--key <key>", "any text; repeating the command with it sends nothing again", filled)
    .addOption(waitOption());
}

/** Sends or saves the message, and says how that went. */
export async function deliver(
  connection: Connection,
  accountId: string,
  message: Schemas["Send"],
  { save, at: sendAt, key: clientMutationId = randomUUID(), wait }: DeliveryFlags,
): Promise<void> {
  const { client, json } = connection;
  const path = { accountId };
  const submit = async (): Promise<Schemas["MutationState"]> => {
    const accepted = await (save
      ? client.post("/v1/accounts/{accountId}/drafts", { path, body: { ...message, clientMutationId } })
      : client.post("/v1/accounts/{accountId}/send", { path, body: { ...message, sendAt, clientMutationId } }));
    return wait && !sendAt ? settlement(connection, accountId, accepted) : accepted;
  };
  const mutation = await submit()
    .catch(reworded({ '"smtp" in its settings': "`account change --smtp`" }))
    .catch((error: unknown) => {
      if (!(error instanceof ConnectionError) || save) throw error;
      const advice = `The message may still go. To be sure that it goes once, repeat this with --key ${clientMutationId}`;
      throw new Failure(EXIT.uncertain, `${error.message} ${advice}`);
    });
  const { status, entityId, failures } = mutation;
  if (sendAt && status === "pending") {
    await printResult(json, mutation, `It will go at ${time(sendAt)}.`);
    return note(`To take it back:\n  ${commandLine(connection, "outbox cancel", clientMutationId)}`);
  }
  reportOutcome(mutation);
  if (status === "failed" && !save) note(`The message is kept in Drafts, as ${entityId}.`);
  if (json) await print(toJson(mutation));
  else if (save && status !== "failed") await print(`Saved as ${entityId}.`);
  else if (status === "confirmed")
    await print(
      `Sent as ${entityId}${failures.some(({ target }) => target !== entityId) ? ", but not to everyone" : ""}.`,
    );
}
