import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { groupBy } from "../../src/model/collections.ts";
import { replica } from "../app/daemon.ts";
import { mailboxTree } from "../app/mailboxes.ts";
import { pathOf } from "../app/place.ts";
import { Dialog, showDialog } from "../ui/dialog.tsx";
import { type Choice, pick } from "../ui/picker.tsx";
import { availableCommands, runCommand } from "./bindings.ts";
import { Keys } from "./controls.tsx";
import { COMMAND_IDS, COMMANDS } from "./table.ts";

type Action = () => unknown;

export async function showPalette(): Promise<void> {
  const { accounts, mailboxes, smartMailboxes } = replica.getSnapshot();
  const commands = availableCommands()
    .filter((id) => id !== "palette")
    .map((id): Choice<Action> => {
      const { group, title } = COMMANDS[id];
      const label = group === "Go to" ? `Go to ${title}` : title;
      return { label, detail: <Keys command={id} />, value: () => runCommand(id) };
    });
  const saved = smartMailboxes
    .filter(({ builtIn }) => !builtIn)
    .map(({ id, name }) => ({
      label: name,
      detail: "Saved search",
      value: () => navigate(pathOf({ kind: "smart", id })),
    }));
  const folders = accounts.flatMap((account) =>
    mailboxTree(mailboxes, account.id)
      .filter(({ holdsMail }) => holdsMail)
      .map(({ id, path }) => ({
        label: path,
        detail: account.name,
        value: () => navigate(pathOf({ kind: "mailbox", id })),
      })),
  );
  const action = await pick<Action>({
    title: "Command palette",
    placeholder: "Type a command or a mailbox",
    choices: [...commands, ...saved, ...folders],
    other: (q) => ({ label: `Search for “${q}”`, value: () => navigate(pathOf({ kind: "search", q })) }),
  });
  action?.();
}

export function showShortcuts(): Promise<void> {
  return showDialog((close) => <Shortcuts onClose={close} />);
}

function Shortcuts({ onClose }: { onClose: () => void }): ReactNode {
  const withKeys = COMMAND_IDS.filter((id) => COMMANDS[id].keys.length > 0);
  return (
    <Dialog title="Keyboard shortcuts" shape="wide" onClose={onClose}>
      <div className="shortcuts">
        {[...groupBy(withKeys, (id) => COMMANDS[id].group)].map(([group, ids]) => (
          <section key={group}>
            <h3>{group}</h3>
            {ids.map((id) => (
              <p key={id}>
                {COMMANDS[id].title} <Keys command={id} />
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
