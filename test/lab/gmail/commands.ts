// The commands of a signed-in session. Each writes its untagged responses, and returns a response code or throws a NO.
import { bodyStructure, inSet, internalDate, literal, parseMime, quoted, section } from "./syntax.ts";

const FLAGS = "\\Answered \\Flagged \\Draft \\Deleted \\Seen";

function folderAt({ account }, path, code = "NONEXISTENT") {
  const folder = account.find(path);
  if (!folder || folder.hidden) throw new Error(`[${code}] Unknown Mailbox: ${path}`);
  return folder;
}

/** `[message, uid]` for the part of the set that the session knows of and that still exists. */
function chosen({ folder, known }, set) {
  const has = inSet(set, known.at(-1));
  return [...folder.uids].filter(([, uid]) => uid <= known.at(-1) && has(uid));
}

function requireWritable({ readOnly }) {
  if (readOnly) throw new Error("Attempt to change a READ-ONLY folder");
}

function status({ account }, { path, uids, uidNext, uidValidity }) {
  const unseen = [...uids.keys()].filter(({ flags }) => !flags.has("\\Seen")).length;
  const counts = `MESSAGES ${uids.size} UIDNEXT ${uidNext} UIDVALIDITY ${uidValidity} UNSEEN ${unseen}`;
  return `STATUS ${quoted(path)} (HIGHESTMODSEQ ${account.modseq} ${counts})`;
}

function open(session, path, readOnly) {
  session.folder = null;
  const folder = folderAt(session, path);
  Object.assign(session, { folder, readOnly, known: [...folder.uids.values()] });
  session.say(`FLAGS (${FLAGS})`, `OK [PERMANENTFLAGS (${readOnly ? "" : `${FLAGS} \\*`})] Flags permitted.`);
  session.say(`OK [UIDVALIDITY ${folder.uidValidity}] UIDs valid.`, `${folder.uids.size} EXISTS`, "0 RECENT");
  session.say(`OK [UIDNEXT ${folder.uidNext}] Predicted next UID.`, `OK [HIGHESTMODSEQ ${session.account.modseq}]`);
  return readOnly ? "[READ-ONLY]" : "[READ-WRITE]";
}

function fetchItem(session, message, uid, item) {
  const { account, folder } = session;
  const text = () => message.raw.toString("latin1");
  const [, name, partial] = /^BODY\.PEEK\[(.*)\](<0\.\d+>)?$/.exec(item) ?? [];
  if (name !== undefined) {
    const bytes = section(text(), name);
    account.downloaded += bytes.length;
    return `BODY[${name}]${partial ? "<0>" : ""} ${literal(bytes)}`;
  }
  const values = {
    UID: () => uid,
    FLAGS: () => `(${[...message.flags].join(" ")})`,
    MODSEQ: () => `(${message.modseq})`,
    INTERNALDATE: () => internalDate(message.date),
    "RFC822.SIZE": () => message.raw.length,
    BODYSTRUCTURE: () => bodyStructure(parseMime(text())),
    "X-GM-MSGID": () => message.id,
    "X-GM-LABELS": () => `(${account.labelsOf(message, folder).map(quoted).join(" ")})`,
  };
  return `${item} ${values[item]()}`;
}

function searchTest(session, key, keys) {
  const tests = {
    ALL: () => () => true,
    DELETED: () => (message) => message.flags.has("\\Deleted"),
    UNDELETED: () => (message) => !message.flags.has("\\Deleted"),
    UID:
      (has = inSet(keys.shift(), session.known.at(-1))) =>
      (_, uid) =>
        has(uid),
    LARGER:
      (size = Number(keys.shift())) =>
      (message) =>
        message.raw.length > size,
    BEFORE:
      (day = new Date(`${keys.shift()} UTC`)) =>
      (message) =>
        message.date < day,
    "X-GM-RAW":
      (folder = session.account.find(keys.shift().replace("in:", ""))) =>
      (message) =>
        folder.uids.has(message),
  };
  return tests[key]();
}

function transfer(session, set, path, moves) {
  const { account, folder } = session;
  const target = folderAt(session, path, "TRYCREATE");
  const found = chosen(session, set);
  for (const [message] of found) {
    account.copy(message, target);
    if (moves && folder.uids.has(message)) account.expunge(message, folder);
  }
  const uids = [found.map(([, uid]) => uid), found.map(([message]) => target.uids.get(message))];
  return found.length > 0 ? `[COPYUID ${target.uidValidity} ${uids.join(" ")}]` : "";
}

/** Sent and Drafts are Gmail's own to give. A label that does not exist is made. */
function storeLabels({ account }, message, adds, names) {
  for (const name of names.filter((each) => !["\\Sent", "\\Draft"].includes(each))) {
    const find = () => account.folders.find(({ label, path }) => (label ?? path) === name);
    if (adds && !find()) account.create(name);
    message.labels[adds ? "add" : "delete"](find());
  }
}

export const COMMANDS = {
  NOOP() {},
  SUBSCRIBE() {},
  UNSUBSCRIBE() {},
  NAMESPACE: (session) => session.say('NAMESPACE (("" "/")) NIL NIL'),
  ENABLE: (session, ...names) => session.say(`ENABLED ${names.join(" ")}`),
  LIST(session, _, pattern, __, options = []) {
    if (pattern === "*") session.say('LIST (\\HasChildren \\NonExistent \\Subscribed) "/" "[Gmail]"');
    for (const folder of session.account.folders) {
      if (folder.hidden || ![folder.path, "*"].includes(pattern)) continue;
      session.say(`LIST (${folder.attribute ? `${folder.attribute} ` : ""}\\Subscribed) "/" ${quoted(folder.path)}`);
      if (options.includes("STATUS")) session.say(status(session, folder));
    }
  },
  SELECT: (session, path) => open(session, path, false),
  EXAMINE: (session, path) => open(session, path, true),
  CLOSE(session) {
    session.folder = null;
  },
  CREATE: ({ account }, path) => account.create(path),
  RENAME: (session, path, to) => session.account.rename(folderAt(session, path), to),
  DELETE: (session, path) => session.account.delete(folderAt(session, path)),
  APPEND(session, path, flags, date, raw) {
    const folder = folderAt(session, path, "TRYCREATE");
    const message = session.account.append(folder, raw, flags, new Date(date));
    return `[APPENDUID ${folder.uidValidity} ${folder.uids.get(message)}]`;
  },
  "UID FETCH"(session, set, items, [, changedSince = 0] = []) {
    const { account, known } = session;
    for (const [message, uid] of chosen(session, set).filter(([{ modseq }]) => modseq > Number(changedSince))) {
      if (account.downloaded > account.downloadLimit) return session.lockOut();
      const values = items.map((item) => fetchItem(session, message, uid, item));
      session.say(`${known.indexOf(uid) + 1} FETCH (${values.join(" ")})`);
    }
  },
  "UID SEARCH"(session, ...keys) {
    const tests = [];
    while (keys.length > 0) tests.push(searchTest(session, keys.shift(), keys));
    const found = chosen(session, "1:*").filter((entry) => tests.every((test) => test(...entry)));
    session.say(["SEARCH", ...found.map(([, uid]) => uid)].join(" "));
  },
  "UID STORE"(session, set, operation, values) {
    requireWritable(session);
    const adds = operation.startsWith("+");
    for (const [message] of chosen(session, set)) {
      if (operation.includes("X-GM-LABELS")) storeLabels(session, message, adds, values);
      else for (const flag of values) message.flags[adds ? "add" : "delete"](flag);
      // "Auto-Expunge on", the default.
      if (message.flags.has("\\Deleted")) session.account.expunge(message, session.folder);
      else session.account.touch(message);
    }
  },
  "UID EXPUNGE": requireWritable,
  "UID COPY": (session, set, path) => transfer(session, set, path, false),
  "UID MOVE"(session, set, path) {
    requireWritable(session);
    return transfer(session, set, path, true);
  },
};
