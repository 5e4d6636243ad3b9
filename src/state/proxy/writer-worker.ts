/**
 * The one thread that writes. Calls that are waiting together share a commit, and so one sync to disk; each has its
 * own savepoint, and none is answered before that commit is durable.
 */
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { Database } from "../../store/database.ts";
import { headSeq } from "../../store/events.ts";
import { WriteAheadLog } from "../../store/write-ahead-log.ts";
import { collectGarbage, largeBuffersIn } from "../large-buffers.ts";
import { openLog } from "../log/backlog.ts";
import { runWrite } from "../publish.ts";
import { finishRestore } from "../restore.ts";
import * as writes from "../writes.ts";
import { type Call, failureReply, invoke, type Reply } from "./protocol.ts";

/** A group takes no further call after this long, so a command never waits for a whole queue of sync batches. */
const GROUP_MS = 10;

const port = parentPort as MessagePort;
let db: Database;
let log: WriteAheadLog;

/** These run between transactions. */
const controls: Readonly<Record<string, () => void>> = {
  open: () => {
    db = Database.openWriter(workerData as string);
    log = new WriteAheadLog(db, workerData as string);
    openLog(db);
    db.transaction(() => runWrite(db, finishRestore));
  },
  checkpoint: () => log.empty(),
  close: () => {
    log.close();
    db.close();
  },
};

function receive(): Call | undefined {
  return receiveMessageOnPort(port)?.message as Call | undefined;
}

function write(call: Call): Reply {
  return { id: call.id, value: runWrite(db, (tx) => invoke(writes, tx, call)) };
}

function writeInSavepoint(call: Call): Reply {
  try {
    return db.transaction(() => write(call));
  } catch (error) {
    if (!db.inTransaction) throw error;
    return failureReply(call.id, error);
  }
}

/** Returns a call that it received and could not take. */
function commitGroup(first: Call): Call | undefined {
  const group = [first];
  const deadline = performance.now() + GROUP_MS;
  let next: Call | undefined;
  try {
    const replies = db.transaction(() => {
      // Until a second call joins, the transaction itself is the savepoint, which spares a journal of every page.
      const done = [write(first)];
      while (performance.now() < deadline) {
        next = receive();
        if (!next || next.operation in controls) break;
        const call = next;
        next = undefined;
        group.push(call);
        done.push(writeInSavepoint(call));
      }
      return done;
    });
    const seq = headSeq(db);
    for (const reply of replies) port.postMessage({ ...reply, seq }, [...largeBuffersIn(reply)]);
  } catch (error) {
    for (const { id } of group) port.postMessage(failureReply(id, error));
  }
  log.keepShort();
  if (largeBuffersIn(group).size > 0) setImmediate(collectGarbage);
  return next;
}

function runControl({ id }: Call, control: () => void): undefined {
  try {
    control();
    port.postMessage({ id, value: undefined });
  } catch (error) {
    port.postMessage(failureReply(id, error));
  }
}

port.on("message", (received: Call) => {
  for (let call: Call | undefined = received; call; ) {
    const control: (() => void) | undefined = controls[call.operation];
    call = control ? runControl(call, control) : commitGroup(call);
  }
});
