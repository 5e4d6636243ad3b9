import { Archive, Flag, FolderInput, Mail, MailOpen, OctagonAlert, Tag, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { CommandButton } from "../commands/controls.tsx";

export function TriageButtons({ isFlagged, isUnread }: { isFlagged: boolean; isUnread: boolean }): ReactNode {
  return (
    <div className="triage-buttons">
      <CommandButton command="archive" icon={Archive} />
      <CommandButton command="trash" icon={Trash2} />
      <CommandButton command="junk" icon={OctagonAlert} />
      <CommandButton command={isUnread ? "markRead" : "markUnread"} icon={isUnread ? MailOpen : Mail} />
      <CommandButton command="flag" icon={Flag} label="Flag" aria-pressed={isFlagged} className="flag-button" />
      <CommandButton command="move" icon={FolderInput} />
      <CommandButton command="tag" icon={Tag} />
    </div>
  );
}
