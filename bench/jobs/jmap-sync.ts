import { join } from "node:path";
import { type Cyrus, type CyrusUser, startCyrus } from "../../test/lab/cyrus.ts";
import { fillInbox } from "../../test/lab/cyrus-fill.ts";
import type { Settings, Table } from "../job.ts";
import { once } from "../search/prepare.ts";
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
  const user = await once(saved, "cyrus-user", async () => {
    const server = await startCyrus();
    const added = await server.addUser();
    await fillInbox(server, added, mailToSync(settings));
    server.save(saved);
    await server.stop();
    return added;
  });
  return { server: await startCyrus({ saved }), user };
}
