import type { ImapFlow, ImapFlowError, Logger, MailboxObject, SearchObject } from "imapflow";
import { MAX_MESSAGE_BYTES } from "../../model/limits.ts";
import type { ImapConfig, Server } from "../../model/provider-config.ts";
import { unavailable } from "../connection-errors.ts";
import type { Login, WithLogin } from "../provider.ts";
import { tlsOptions } from "../tls-options.ts";
import { Client } from "./client.ts";
import { collectionChanged, imapError, refusal } from "./errors.ts";
import { uidSets } from "./uids.ts";

const CONNECT_MS = 15_000;
/** A silent server fails the command under way; an unused connection is simply dropped. */
const SILENCE_MS = 90_000;
const PROBE_MS = 10_000;
/** After this long unused, a connection may have died unnoticed behind a NAT or in a sleeping laptop. */
const TRUSTED_IDLE_MS = 10_000;
/** Bounds the harm of a server that fails to tell an open folder's changes. */
const KEPT_OPEN_MS = 5 * 60_000;
/** Enough for the UIDs of a folder of five million messages, which come on one line. */
const MAX_LINE_BYTES = 64 * 1024 * 1024;

/** One signed-in connection, lent to one caller at a time. */
export class Session {
  readonly client: Client;
  /** Gmail and Microsoft end a session when its token expires, even in the middle of a command. */
  readonly renewAt: number;
  /** How many of the server's lines could not be parsed. imapflow drops them and goes on. */
  garbledLines = 0;
  /** How many FETCH responses fell short of what was asked, as news of other clients' changes does. */
  strayRows = 0;
  /** Whether the server has answered a NOOP for the work under way. */
  isProbed = false;
  #lastError: ImapFlowError | undefined;
  #openedAt = -Infinity;
  #hasNews = false;

  constructor(imap: Server, login: Login) {
    this.renewAt = "renewAt" in login ? login.renewAt : Infinity;
    // imapflow answers `false` for a refusal and for a cut alike, and tells the cause to its logger alone.
    const logger = {
      warn: (entry: { err?: ImapFlowError }): void => {
        this.#lastError = entry.err ?? this.#lastError;
      },
      error: (entry: { src?: string }): void => {
        if (entry.src === "s") this.garbledLines += 1;
      },
      fatal: (): void => {},
    };
    this.client = new Client({
      host: imap.host,
      port: imap.port,
      secure: imap.security === "tls",
      ...(imap.security !== "tls" && { doSTARTTLS: imap.security === "starttls" }),
      tls: tlsOptions(imap),
      auth: {
        user: login.username,
        ...("password" in login ? { pass: login.password } : { accessToken: login.accessToken }),
      },
      clientInfo: { name: "letterd", version: false, vendor: false, "support-url": false },
      logger: logger as unknown as Logger,
      qresync: true,
      disableAutoIdle: true,
      disableBinary: true,
      disableCompression: true,
      connectionTimeout: CONNECT_MS,
      greetingTimeout: CONNECT_MS,
      socketTimeout: SILENCE_MS,
      maxLiteralSize: MAX_MESSAGE_BYTES,
      maxLineLength: MAX_LINE_BYTES,
      maxResponseSize: MAX_MESSAGE_BYTES + MAX_LINE_BYTES,
    });
    // Whoever uses the connection learns of its end from their own command.
    this.client.on("error", () => {});
    const noteNews = (): void => {
      this.#hasNews = true;
    };
    this.client.on("exists", noteNews).on("expunge", noteNews).on("flags", noteNews);
  }

  async connect(): Promise<void> {
    const { client } = this;
    await client.connect();
    if (client.capabilities.has("UIDONLY") && this.messageLimit < Infinity) await client.enableUidOnly();
    // 163 and 126 answer SELECT with "Unsafe Login" until they have had ID, which imapflow sends before the login.
    if (/coremail/i.test(`${client.greeting} ${client.serverInfo?.name}`)) await client.sendId();
  }

  has(capability: "MOVE" | "UIDPLUS"): boolean {
    // RFC 9051 appendix E: IMAP4rev2 includes both.
    return this.client.capabilities.has(capability) || this.client.enabled.has("IMAP4REV2");
  }

  /** The most messages that one command may name (RFC 9738). Past it, Yahoo answers OK and does only a part. */
  get messageLimit(): number {
    const limits = [...this.client.capabilities.keys()].map((name) => /^(?:MESSAGE|SAVE)LIMIT=(\d+)$/.exec(name)?.[1]);
    return Math.min(...limits.map((limit) => Number(limit) || Infinity));
  }

  /** The UIDs as sequence sets, each of which this server takes in one command. */
  uidSets(uids: Iterable<number>): string[] {
    return uidSets(uids, this.messageLimit);
  }

  /** Turns imapflow's `false` back into the error behind it. */
  async succeed<Result>(command: (client: ImapFlow) => Promise<Result | false | undefined>): Promise<Result> {
    this.#lastError = undefined;
    const result = await command(this.client);
    const error = this.#lastError as ImapFlowError | undefined;
    if (result === false || result === undefined) throw error ?? new Error("The connection is not usable.");
    // Exchange says this with NO, also to a COPY that copied nothing, and imapflow passes it on as success.
    if (error?.responseText?.includes("requested messages no longer exist")) throw collectionChanged();
    return result;
  }

  search(query: SearchObject): Promise<number[]> {
    return this.succeed((client) => client.search(query, { uid: true }));
  }

  /** Always asks the server anew. The answer is a copy, since imapflow keeps changing its own. */
  async open(path: string, access: "read" | "write"): Promise<MailboxObject> {
    this.#openedAt = -Infinity;
    const folder = await this.succeed((client) => client.mailboxOpen(path, { readOnly: access === "read" })).catch(
      (error: ImapFlowError) => {
        if (error.mailboxMissing) throw collectionChanged();
        // imapflow has seen that it is still listed, so looking again would find nothing new.
        throw error.serverResponseCode === "NONEXISTENT" ? refusal(error) : error;
      },
    );
    // Both are required (RFC 9051 6.3.2). Without them every known message would seem gone.
    if (folder.uidValidity === undefined || folder.exists === undefined)
      throw unavailable("busy", "The server opened the folder without saying what it holds.");
    this.#openedAt = performance.now();
    this.#hasNews = false;
    return { ...folder };
  }

  /** The folder, if it is still open for reading. Opening one can make the server scan all of it. */
  stillOpen(path: string): MailboxObject | null {
    const { mailbox } = this.client;
    const isRecent = performance.now() - this.#openedAt < KEPT_OPEN_MS;
    return mailbox && mailbox.path === path && mailbox.readOnly && isRecent ? { ...mailbox } : null;
  }

  /** Opens the folder anew, unless it is open and a NOOP shows it as it was then (RFC 9051 6.1.2). */
  async keepOpen(path: string): Promise<void> {
    const isKept = (): boolean => !this.#hasNews && this.stillOpen(path) !== null;
    if (isKept() && !this.isProbed) await this.probe();
    if (!isKept() || !this.isProbed) await this.open(path, "read");
  }

  /** CLOSE would expunge what other clients have only marked, unless the folder is read-only (RFC 3501 6.4.2). */
  async leaveFolder(): Promise<void> {
    const { mailbox } = this.client;
    if (!mailbox) return;
    if (!mailbox.readOnly) await this.open("INBOX", "read");
    await this.succeed((client) => client.mailboxClose());
  }

  /** Closes the connection unless the server answers soon. */
  async probe(): Promise<void> {
    const deadline = setTimeout(() => this.client.close(), PROBE_MS);
    this.isProbed = (await this.client.ping().catch(() => this.client.close())) === true;
    clearTimeout(deadline);
  }
}

/** A lane to the server: it connects when needed, and runs one piece of work at a time. */
export class Connection {
  readonly #config: ImapConfig;
  readonly #withLogin: WithLogin;
  #session: Session | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #lastUsedAt = 0;
  #closed = false;

  constructor(config: ImapConfig, withLogin: WithLogin) {
    this.#config = config;
    this.#withLogin = withLogin;
  }

  /** With `held`, the work runs on that session or fails. */
  use<Result>(work: (session: Session) => Promise<Result>, held?: Session): Promise<Result> {
    const result = this.#queue.then(async () => {
      try {
        return await work(held ?? (await this.#liveSession()));
      } catch (error) {
        throw imapError(this.#withGoodbye(error as ImapFlowError), this.#config.imap);
      } finally {
        this.#lastUsedAt = Date.now();
        if (this.#session) this.#session.isProbed = false;
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  close(): void {
    this.#closed = true;
    this.#session?.client.close();
  }

  async #liveSession(): Promise<Session> {
    if (this.#session && Date.now() >= this.#session.renewAt) this.#session.client.close();
    if (this.#session?.client.usable && Date.now() - this.#lastUsedAt > TRUSTED_IDLE_MS) await this.#session.probe();
    this.#requireOpen();
    if (this.#session?.client.usable) return this.#session;
    return this.#withLogin(this.#config.auth, (login) => this.#connect(login));
  }

  /** imapflow puts the text of a BYE on only some of the errors that follow from it. */
  #withGoodbye(error: ImapFlowError): ImapFlowError {
    error.reason ??= this.#session?.client.byeReason;
    return error;
  }

  #requireOpen(): void {
    if (this.#closed) throw unavailable("disconnected", "The connection to the server was closed.");
  }

  async #connect(login: Login): Promise<Session> {
    this.#requireOpen();
    const session = new Session(this.#config.imap, login);
    this.#session = session;
    await session.connect().catch((error: ImapFlowError) => {
      session.client.close();
      throw imapError(this.#withGoodbye(error), this.#config.imap, "password" in login ? "password" : "token");
    });
    return session;
  }
}
