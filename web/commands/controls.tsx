import "./commands.css";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../ui/button.tsx";
import { runCommand } from "./bindings.ts";
import { COMMANDS, type CommandId } from "./table.ts";

const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

function capsOf(id: CommandId): string[] {
  const [keys = ""] = COMMANDS[id].keys;
  const spelled = keys.replace(/^[A-Z]$/, (letter) => `Shift+${letter.toLowerCase()}`).replace("Mod", MOD);
  return spelled.split(/[+ ]/).filter(Boolean);
}

export function Keys({ command }: { command: CommandId }): ReactNode {
  return (
    <span className="keys">
      {capsOf(command).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </span>
  );
}

type Props = { command: CommandId; icon: LucideIcon; label?: string; className?: string; "aria-pressed"?: boolean };

export function CommandButton({ command, label = COMMANDS[command].title, ...rest }: Props): ReactNode {
  const keys = capsOf(command).join(" ");
  return (
    <IconButton
      {...rest}
      label={label}
      title={keys ? `${label} (${keys})` : label}
      onClick={() => runCommand(command)}
    />
  );
}
