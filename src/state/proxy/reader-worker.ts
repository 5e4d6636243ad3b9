import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { writeBackup } from "../../store/backup.ts";
import { Database } from "../../store/database.ts";
import * as reads from "../reads.ts";
import { type Call, failureReply, invoke } from "./protocol.ts";

const port = parentPort as MessagePort;
const db = Database.openReader(workerData as string);

function answer(call: Call): unknown {
  if (call.operation === "hold") return db.holdSnapshot();
  if (call.operation === "release") return db.releaseSnapshot();
  if (call.operation === "backUp") return writeBackup(db, call.args[0] as string);
  return db.transaction(() => invoke(reads, db, call));
}

port.on("message", (call: Call) => {
  try {
    port.postMessage({ id: call.id, value: answer(call) });
  } catch (error) {
    port.postMessage(failureReply(call.id, error));
  }
});
