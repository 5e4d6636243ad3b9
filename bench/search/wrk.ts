import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { program } from "../../test/lab/packages.ts";
import { timed } from "../measure.ts";

export const CONNECTIONS = 16;

/** Requests to one server, to be sent in turn. */
export type Load = {
  readonly url: string;
  readonly authorization: string;
  readonly requests: readonly { readonly path: string; readonly body?: string }[];
};

/** Fails if a request did, or if the answers were smaller than the `smallestAnswer` that was checked beforehand. */
export async function requestsPerSecond(
  load: Load,
  seconds: number,
  smallestAnswer: number,
  scratch: string,
): Promise<number> {
  // The strings are ASCII, for which Lua's quoting is JSON's.
  const quoted = (text: string | undefined): string => JSON.stringify(text) ?? "nil";
  const headers = `{ Authorization = ${quoted(load.authorization)}, ["Content-Type"] = "application/json" }`;
  const requests = load.requests.map(
    ({ path, body }) => `wrk.format("${body ? "POST" : "GET"}", ${quoted(path)}, ${headers}, ${quoted(body)})`,
  );
  const script = join(scratch, "load.lua");
  writeFileSync(
    script,
    `local requests, turn = nil, 0
     function init() requests = { ${requests.join(", ")} } end
     function request() turn = turn + 1; return requests[turn % #requests + 1] end
     function done(s)
       local e = s.errors
       print(s.requests, s.duration, s.bytes, e.connect + e.read + e.write + e.status + e.timeout)
     end`,
  );
  const args = ["-t1", `-c${CONNECTIONS}`, `-d${seconds}s`, "--timeout=60s", "-s", script, load.url];
  const { stdout } = await timed(await program("wrk", "wrk"), args);
  const [count = 0, microseconds = 0, bytes = 0, errors] = (stdout.trim().split("\n").at(-1) ?? "")
    .split("\t")
    .map(Number);
  assert.ok(count > 0 && errors === 0 && bytes >= count * smallestAnswer, stdout);
  return count / (microseconds / 1e6);
}
