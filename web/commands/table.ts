type Command = {
  readonly group: "Go to" | "Move around" | "Triage" | "Write" | "App";
  readonly title: string;
  /** Each is a `KeyboardEvent.key`, with `Mod+` for Ctrl or ⌘, or two with a space between them. */
  readonly keys: readonly string[];
};

function inGroup(group: Command["group"]): (title: string, ...keys: string[]) => Command {
  return (title, ...keys) => ({ group, title, keys });
}

const go = inGroup("Go to");
const move = inGroup("Move around");
const triage = inGroup("Triage");
const write = inGroup("Write");
const app = inGroup("App");

/** Every command, with Gmail's keys where it has some. The screen that can carry one out binds it. */
export const COMMANDS = {
  archive: triage("Archive", "e", "y"),
  trash: triage("Delete", "#", "Delete"),
  junk: triage("Report junk", "!"),
  flag: triage("Flag or unflag", "s"),
  markRead: triage("Mark as read", "I"),
  markUnread: triage("Mark as unread", "U"),
  move: triage("Move to…", "v"),
  tag: triage("Tag…", "l"),
  unsubscribe: triage("Unsubscribe"),
  markAllRead: triage("Mark all as read"),
  undo: triage("Undo", "z"),

  compose: write("New message", "c"),
  reply: write("Reply", "r"),
  replyAll: write("Reply to all", "a"),
  forward: write("Forward", "f"),
  send: write("Send", "Mod+Enter"),
  sendLater: write("Send later…"),

  next: move("Next conversation", "j"),
  previous: move("Previous conversation", "k"),
  open: move("Open", "o", "Enter"),
  back: move("Back to the list", "u", "Escape"),
  expandAll: move("Expand all messages", ";"),
  select: move("Select", "x"),
  selectAll: move("Select all", "* a"),
  selectNone: move("Select none", "* n"),

  goInbox: go("Inbox", "g i"),
  goUnread: go("Unread", "g u"),
  goFlagged: go("Flagged", "g s"),
  goSent: go("Sent", "g t"),
  goDrafts: go("Drafts", "g d"),
  goArchive: go("Archive", "g a"),
  goOutbox: go("Outbox", "g o"),
  goSettings: go("Settings"),

  search: app("Search", "/"),
  saveSearch: app("Save this search"),
  palette: app("Command palette", "Mod+k"),
  help: app("Keyboard shortcuts", "?"),
  addAccount: app("Add an account"),
  switchTheme: app("Switch between light and dark"),
  systemTheme: app("Follow the system’s theme"),
  signOut: app("Sign out"),
};

export type CommandId = keyof typeof COMMANDS;

export const COMMAND_IDS = Object.keys(COMMANDS) as CommandId[];
