import type { ImapConfig } from "../../model/provider-config.ts";
import type { MessagePlan, Outcome, Survey } from "../../model/remote.ts";
import type { Provider, ProviderSetup } from "../provider.ts";
import { appendMessages } from "./append.ts";
import { changes } from "./changes.ts";
import { Connection, type Session } from "./connection.ts";
import { CopyCommands } from "./copy-commands.ts";
import { download, fetchMessages, openToFetch } from "./fetch.ts";
import { listFolders } from "./folders.ts";
import { appendLabelled } from "./gmail/append.ts";
import { allMailChanges } from "./gmail/changes.ts";
import type { Push } from "./gmail/labels.ts";
import { isGmail, type Layout, mailboxPathsIn, surveyGmail } from "./gmail/layout.ts";
import { changeLabels } from "./gmail/relocate.ts";
import { changeKeywords } from "./keywords.ts";
import { createFolder, deleteFolder, renameFolder } from "./mailboxes.ts";
import { changeFolders } from "./relocate.ts";
import { Smtp } from "./smtp.ts";
import { survey } from "./survey.ts";
import { InboxWatch } from "./watch.ts";

/** At most four connections, each opened when first needed. */
export function imapProvider(config: ImapConfig, setup: ProviderSetup): Provider {
  const { since, excludeFolders, knownMailboxes, probeMs, withLogin } = setup;
  const lanes = {
    main: new Connection(config, withLogin),
    backfill: new Connection(config, withLogin),
    downloads: new Connection(config, withLogin),
    watch: new Connection(config, withLogin),
  };
  const smtp = config.smtp && new Smtp(config.smtp, config.smtp.auth ?? config.auth, withLogin);
  const inbox = new InboxWatch(lanes.watch, probeMs);
  /** The watching connection may go on showing mail that a command has just taken out of the inbox. */
  let pushedSinceCheck = false;
  let surveyed: Survey | undefined;
  let gmail: Layout | undefined;
  const push = <Plan extends MessagePlan>(
    plans: readonly Plan[],
    steps: (session: Session, commands: CopyCommands, plans: readonly Plan[]) => Promise<void>,
    gmailSteps?: (push: Push, plans: readonly Plan[]) => Promise<void>,
  ): Promise<Outcome[]> =>
    lanes.main.use(async (session) => {
      pushedSinceCheck = true;
      const commands = new CopyCommands(session, config.imap, surveyed, plans);
      if (gmail && gmailSteps) await gmailSteps({ session, commands, layout: gmail }, plans);
      else await steps(session, commands, plans);
      return commands.outcomes();
    });

  return {
    ready: (lane) => lanes[lane].use(async () => {}),
    watch: (listener) =>
      inbox.start({
        ...listener,
        onChange: (path, depth) => listener.onChange(gmail?.allMail ?? path, depth),
      }),
    survey: () =>
      lanes.main.use(async (session) => {
        const knownPaths = (surveyed?.mailboxes ?? knownMailboxes).flatMap(({ path, holdsMail }) =>
          holdsMail ? path : [],
        );
        const folders = await listFolders(session, knownPaths);
        const found = isGmail(session) ? surveyGmail(session, folders, excludeFolders) : null;
        gmail = found?.layout;
        surveyed = found?.survey ?? survey(session, folders);
        return surveyed;
      }),
    changes: async (path, cursor, depth) => {
      const isArrival = path === "INBOX" && depth === "new" && cursor !== null && !pushedSinceCheck;
      const arrived = isArrival && (await inbox.arrivals(cursor, since));
      if (arrived) return arrived;
      const found = await lanes.main.use((session) =>
        path === gmail?.allMail
          ? allMailChanges(session, gmail, cursor, depth, since)
          : changes(session, path, cursor, depth, { since }),
      );
      if (path === "INBOX" && !found.partial) pushedSinceCheck = false;
      return found;
    },
    fetch: (path, remoteIds, lane, receive, options) => {
      const fetch = (session: Session): Promise<void> =>
        fetchMessages(session, remoteIds, receive, {
          ...options,
          mailboxPathsOf: (labels) => gmail && mailboxPathsIn(gmail, path, labels),
        });
      if (path === "INBOX" && lane === "main" && inbox.takeListed(remoteIds)) return inbox.use(fetch);
      return lanes[lane].use((session) => openToFetch(session, path, remoteIds).then(() => fetch(session)));
    },
    download: (copy) => lanes.downloads.use((session) => download(session, copy)),
    changeKeywords: (plans) => push(plans, changeKeywords),
    changeMailboxes: (plans) => push(plans, changeFolders, changeLabels),
    append: (plans, load) =>
      push(
        plans,
        (session, commands) => appendMessages(session, commands, plans, load),
        (labelled) => appendLabelled(labelled, plans, load),
      ),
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
