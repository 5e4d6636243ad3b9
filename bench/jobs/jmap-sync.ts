import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cyrus, type CyrusUser, startCyrus } from "../../test/lab/cyrus.ts";
import { fillInbox } from "../../test/lab/cyrus-fill.ts";
import type { Settings, Table } from "../job.ts";
import { nearAndFar } from "../sync/distance.ts";
import { mailToSync } from "../sync/first-sync.ts";

export async function run(settings: Settings): Promise<Table> {
  const { server, user } = await filledCyrus(settings);
  const accountAt = (port: number): object => ({
    email: user.username,
    provider: { kind: "jmap", sessionUrl: `http://127.0.0.1:${port}/.well-known/jmap`, auth: user },
  });
  const source = { protocol: "JMAP", server: "Cyrus", port: server.httpPort, accountAt };
  return nearAndFar(settings, source).finally(server.stop);
}

async function filledCyrus(settings: Settings): Promise<{ server: Cyrus; user: CyrusUser }> {
  const saved = join(settings.kept ?? settings.scratch, "cyrus");
  // Written last, so its presence means that the rest is whole.
  const userFile = join(saved, "user.json");
  if (existsSync(userFile))
    return { server: await startCyrus({ saved }), user: JSON.parse(readFileSync(userFile, "utf8")) };
  process.stderr.write("Filling Cyrus\n");
  const server = await startCyrus();
  const user = await server.addUser();
  await fillInbox(server, user, mailToSync(settings));
  if (settings.kept) {
    mkdirSync(saved, { recursive: true });
    server.save(saved);
    writeFileSync(userFile, JSON.stringify(user));
  }
  return { server, user };
}
