import { writeMaildir } from "../../test/lab/corpus.ts";
import { startDovecot } from "../../test/lab/dovecot.ts";
import { otherClient } from "../../test/lab/other-client.ts";
import type { Settings, Table } from "../job.ts";
import { nearAndFar } from "../sync/distance.ts";
import { imapAccount, mailToSync } from "../sync/first-sync.ts";

export async function run(settings: Settings): Promise<Table> {
  const server = await startDovecot();
  try {
    const user = server.addUser();
    writeMaildir(user.maildir, mailToSync(settings));
    // Builds Dovecot's index.
    await otherClient(server, user).contents();
    const accountAt = (port: number): object => imapAccount(user, port);
    return await nearAndFar(settings, { protocol: "IMAP", server: "Dovecot", port: server.imapPort, accountAt });
  } finally {
    await server.stop();
  }
}
