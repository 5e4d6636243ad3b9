import type { ImapConfig } from "../../model/provider-config.ts";
import type { MessagePlan, Outcome, Survey } from "../../model/remote.ts";
import type { Provider, ProviderSetup } from "../provider.ts";
import { appendMessages } from "./append.ts";
import { changes } from "./changes.ts";
import { Connection, type Session } from "./connection.ts";
import { CopyCommands } from "./copy-commands.ts";
import { download, fetchMessages } from "./fetch.ts";
import { changeKeywords } from "./keywords.ts";
import { createFolder, deleteFolder, renameFolder } from "./mailboxes.ts";
import { changeFolders } from "./relocate.ts";
import { Smtp } from "./smtp.ts";
import { survey } from "./survey.ts";
import { watchInbox } from "./watch.ts";

/** At most four connections, each opened when first needed. */
export function imapProvider(config: ImapConfig, { since, probeMs, withLogin }: ProviderSetup): Provider {
  const lanes = {
    main: new Connection(config, withLogin),
    backfill: new Connection(config, withLogin),
    downloads: new Connection(config, withLogin),
    watch: new Connection(config, withLogin),
  };
  const smtp = config.smtp && new Smtp(config.smtp, config.smtp.auth ?? config.auth, withLogin);
  let surveyed: Survey | undefined;
  const push = <Plan extends MessagePlan>(
    plans: readonly Plan[],
    steps: (session: Session, commands: CopyCommands, plans: readonly Plan[]) => Promise<void>,
  ): Promise<Outcome[]> =>
    lanes.main.use(async (session) => {
      const commands = new CopyCommands(session, config.imap, surveyed, plans);
      await steps(session, commands, plans);
      return commands.outcomes();
    });

  return {
    ready: (lane) => lanes[lane].use(async () => {}),
    watch: (listener) => watchInbox(lanes.watch, probeMs, listener),
    survey: async () => {
      surveyed = await lanes.main.use(survey);
      return surveyed;
    },
    changes: (path, cursor, depth) => lanes.main.use((session) => changes(session, path, cursor, depth, since)),
    fetch: (path, remoteIds, lane, receive) =>
      lanes[lane].use((session) => fetchMessages(session, path, remoteIds, receive)),
    download: (copy) => lanes.downloads.use((session) => download(session, copy)),
    changeKeywords: (plans) => push(plans, changeKeywords),
    changeMailboxes: (plans) => push(plans, changeFolders),
    append: (plans, load) => push(plans, (session, commands) => appendMessages(session, commands, plans, load)),
    ...(smtp && { submit: smtp.submit, verifySending: () => smtp.verify() }),
    createMailbox: (name, parentPath) => lanes.main.use((session) => createFolder(session, name, parentPath)),
    renameMailbox: (path, name, parentPath) =>
      lanes.main.use((session) => renameFolder(session, path, name, parentPath)),
    deleteMailbox: (path, withMessages) => {
      const holdsMail = surveyed?.mailboxes.find((mailbox) => mailbox.path === path)?.holdsMail ?? true;
      return lanes.main.use((session) => deleteFolder(session, path, withMessages, holdsMail));
    },
    close: () => {
      for (const lane of Object.values(lanes)) lane.close();
      smtp?.close();
    },
  };
}
