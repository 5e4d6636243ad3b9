// A simulation of Gmail's IMAP server on loopback, after Google's "IMAP Extensions" page and public reports of how the
// service behaves. It knows the commands that letterd sends, and answers BAD to any other.
import { once } from "node:events";
import { createServer } from "node:net";
import { GmailAccount } from "./account.ts";
import { COMMANDS } from "./commands.ts";
import { parseCommand } from "./syntax.ts";

const BEFORE_LOGIN = "IMAP4rev1 UNSELECT IDLE NAMESPACE QUOTA ID XLIST CHILDREN X-GM-EXT-1";
const AFTER_LOGIN = `${BEFORE_LOGIN} UIDPLUS ENABLE MOVE CONDSTORE UTF8=ACCEPT LIST-EXTENDED LIST-STATUS LITERAL- SPECIAL-USE APPENDLIMIT=35651584`;
const OVER_LIMIT = "Account exceeded command or bandwidth limits.";

export async function startGmail() {
  const users = new Map();
  const sockets = new Set();
  const listener = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on("error", () => socket.destroy()).on("close", () => sockets.delete(socket));
    new Session(socket, users);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return {
    imapPort: listener.address().port,
    addUser() {
      const user = { username: `user${users.size}`, password: "an app password", account: new GmailAccount() };
      users.set(user.username, user);
      return user;
    },
    async stop() {
      for (const socket of sockets) socket.destroy();
      await once(listener.close(), "close");
    },
  };
}

class Session {
  account = null;
  folder = null;
  readOnly = true;
  /** The UIDs that the client has been told of, by sequence number. */
  known = [];
  #socket;
  #users;
  #idleTag = null;
  #input = "";
  #command = { line: "", literals: [], awaited: null };

  constructor(socket, users) {
    this.#socket = socket;
    this.#users = users;
    socket.setEncoding("latin1").on("data", (chunk) => {
      socket.cork();
      this.#input += chunk;
      while (this.#readOn());
      socket.uncork();
    });
    this.say("OK Gimap ready for requests from 127.0.0.1");
  }

  say(...lines) {
    for (const line of lines) this.#write(`* ${line}`);
  }

  lockOut() {
    this.say(`BYE [OVERQUOTA] ${OVER_LIMIT}`);
    this.#socket.end();
  }

  #write(line) {
    if (this.#socket.writable) this.#socket.write(`${line}\r\n`, "latin1");
  }

  /** Takes one line or literal, if a whole one has come. */
  #readOn() {
    const command = this.#command;
    const end = command.awaited ?? this.#input.indexOf("\r\n");
    if (end < 0 || end > this.#input.length) return false;
    const piece = this.#input.slice(0, end);
    this.#input = this.#input.slice(command.awaited === null ? end + 2 : end);
    if (command.awaited !== null) {
      command.literals.push(Buffer.from(piece, "latin1"));
      command.awaited = null;
      return true;
    }
    command.line += piece;
    const [, size, goesOn] = /\{(\d+)(\+?)\}$/.exec(piece) ?? [];
    if (size === undefined) {
      this.#command = { line: "", literals: [], awaited: null };
      this.#run(parseCommand(command.line, command.literals));
    } else {
      command.awaited = Number(size);
      if (!goesOn) this.#write("+ go ahead");
    }
    return true;
  }

  #run([tag, first, ...rest]) {
    if (tag === "DONE") {
      this.#write(`${this.#idleTag} OK IDLE terminated (Success)`);
      this.#idleTag = null;
      return;
    }
    if (first === "IDLE") {
      this.#idleTag = tag;
      this.#write("+ idling");
      return this.#tellChanges();
    }
    const name = first === "UID" ? `UID ${rest.shift()}` : first;
    const handler = {
      CAPABILITY: () => this.say(`CAPABILITY ${this.account ? AFTER_LOGIN : BEFORE_LOGIN}`),
      ID: () => this.say('ID ("name" "GImap" "vendor" "Google, Inc.")'),
      LOGIN: (_, username, password) => this.#login(username, password),
      ...(this.account && COMMANDS),
    }[name];
    try {
      const code = handler(this, ...rest);
      this.#tellChanges();
      this.#write(`${tag} OK ${code ? `${code} ` : ""}(Success)`);
    } catch (error) {
      this.#write(
        error instanceof TypeError ? `${tag} BAD Could not parse command` : `${tag} NO ${error.message} (Failure)`,
      );
    }
  }

  #login(username, password) {
    const user = this.#users.get(username);
    if (user?.password !== password) throw new Error("[AUTHENTICATIONFAILED] Invalid credentials");
    const { account } = user;
    if (account.downloaded > account.downloadLimit) throw new Error(`[ALERT] ${OVER_LIMIT}`);
    if (account.connections >= account.connectionLimit) throw new Error("[ALERT] Too many simultaneous connections.");
    this.account = account;
    account.connections += 1;
    const push = () => this.#idleTag !== null && this.#tellChanges();
    account.on("change", push);
    this.#socket.on("close", () => {
      account.off("change", push).connections -= 1;
    });
  }

  /** Only of mail that came or went. A changed flag or label raises nothing. */
  #tellChanges() {
    if (!this.folder) return;
    const now = new Set(this.folder.uids.values());
    for (let index = this.known.length - 1; index >= 0; index -= 1)
      if (!now.has(this.known[index])) this.say(`${index + 1} EXPUNGE`);
    if (now.size > this.known.filter((uid) => now.has(uid)).length) this.say(`${now.size} EXISTS`);
    this.known = [...now];
  }
}
