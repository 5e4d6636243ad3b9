import { excludedPaths } from "../../model/excluded-folders.ts";
import type { JmapConfig } from "../../model/provider-config.ts";
import type { MessagePlan, Outcome, RemoteMailbox } from "../../model/remote.ts";
import type { Provider, ProviderSetup } from "../provider.ts";
import { appendMessages } from "./append.ts";
import { changes, observe } from "./changes.ts";
import { Connection } from "./connection.ts";
import { CopyCommands } from "./copy-commands.ts";
import { download, fetchMessages } from "./fetch.ts";
import { identities } from "./identities.ts";
import { changeKeywords } from "./keywords.ts";
import { createMailbox, deleteMailbox, renameMailbox } from "./mailboxes.ts";
import { changeLabels } from "./relocate.ts";
import type { Scope } from "./scope.ts";
import { submit } from "./submit.ts";
import { collectionOf, survey } from "./survey.ts";
import { watchAccount } from "./watch.ts";

export function jmapProvider(config: JmapConfig, { since, excludeFolders, knownMailboxes }: ProviderSetup): Provider {
  const connection = new Connection(config);
  const closing = new AbortController();
  const scopeOf = (mailboxes: readonly RemoteMailbox[]): Scope => ({
    since,
    mailboxes,
    excludedIds: excludedPaths(excludeFolders, mailboxes),
  });
  let scope = scopeOf(knownMailboxes);
  const push = async (
    plans: readonly MessagePlan[],
    steps: (commands: CopyCommands) => Promise<void>,
  ): Promise<Outcome[]> => {
    const commands = new CopyCommands(connection, plans);
    await steps(commands);
    return commands.outcomes();
  };

  return {
    ready: () => connection.probe(),
    watch: (listener) => watchAccount(connection, listener, closing.signal),
    survey: async () => {
      const found = await survey(connection, scope.mailboxes, scopeOf);
      scope = scopeOf(found.mailboxes);
      return found;
    },
    changes: (_, cursor) => changes(connection, scope, cursor),
    lookUp: (_, remoteIds) => observe(connection, scope, remoteIds),
    fetch: (_, remoteIds, lane, receive) => fetchMessages(connection, scope, remoteIds, lane, receive),
    download: ({ remoteId }) => download(connection, remoteId),
    changeKeywords: (plans) => push(plans, (commands) => changeKeywords(connection, commands, plans)),
    changeMailboxes: (plans) => push(plans, (commands) => changeLabels(connection, scope, commands, plans)),
    append: async (plans, load) => {
      const target = { connection, scope, collection: collectionOf(await connection.session()) };
      return push(plans, (commands) => appendMessages(target, commands, plans, load));
    },
    identities: () => identities(connection),
    submit: (submission, release) => submit(connection, submission, release),
    createMailbox: (name, parentPath) => createMailbox(connection, name, parentPath),
    renameMailbox: (path, name, parentPath) => renameMailbox(connection, path, name, parentPath),
    deleteMailbox: (path, withMessages) => deleteMailbox(connection, path, withMessages),
    close: () => {
      closing.abort();
      connection.close();
    },
  };
}
