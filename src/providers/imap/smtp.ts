import { isAscii } from "node:buffer";
import { Readable } from "node:stream";
import SMTPConnection, { type SMTPConnectionEnvelope, type SMTPEnvelope } from "nodemailer/lib/smtp-connection";
import { ApiError, toErrorBody } from "../../model/errors.ts";
import type { Auth, Server } from "../../model/provider-config.ts";
import { unavailable } from "../connection-errors.ts";
import type { Login, Receipt, Submission, Submit, WithLogin } from "../provider.ts";
import { tlsOptions } from "../tls-options.ts";
import { isRefusal, type SmtpFault, smtpError } from "./smtp-errors.ts";
import { credentialsOf, TOKEN_LOGIN } from "./smtp-login.ts";

const CHUNK_BYTES = 64 * 1024;
const CONNECT_MS = 15_000;
/** From connecting to being signed in. Nothing can have been sent by then, and a user may be waiting. */
const SIGN_IN_MS = 45_000;
/** RFC 5321 4.5.3.2.6: giving up sooner on the answer to the final dot is how mail gets sent twice. */
const SILENCE_MS = 10 * 60_000;

/** Runs one command, and fails if the connection ends first. */
type Step = (start: (done: (error?: Error | null) => void) => void) => Promise<void>;
/** `offer` is the server's answer to EHLO. */
type Line = { readonly connection: SMTPConnection; readonly step: Step; readonly offer: string };

/** Submits over SMTP (RFC 6409), with a connection for each message. */
export class Smtp {
  readonly #server: Server;
  readonly #auth: Auth;
  readonly #withLogin: WithLogin;
  readonly #open = new Set<SMTPConnection>();
  #closed = false;

  constructor(server: Server, auth: Auth, withLogin: WithLogin) {
    this.#server = server;
    this.#auth = auth;
    this.#withLogin = withLogin;
  }

  readonly submit: Submit = (submission, release) =>
    this.#signedIn((line) => this.#transmit(line, submission, release));

  /** Proves that the server can be reached and takes the login. */
  verify(): Promise<void> {
    return this.#signedIn(async () => {}).catch((error: unknown) => {
      const { code, message, details } = toErrorBody(error);
      throw new ApiError(code, `SMTP: ${message} An account without "smtp" can do all but send.`, details);
    });
  }

  close(): void {
    this.#closed = true;
    for (const connection of this.#open) connection.close();
  }

  async #signedIn<Result>(work: (line: Line) => Promise<Result>): Promise<Result> {
    // Only signing in may be repeated with a fresh token, never the work.
    const line = await this.#withLogin(this.#auth, (login) => this.#connect(login));
    try {
      const result = await work(line);
      line.connection.quit();
      return result;
    } catch (error) {
      throw smtpError(error as SmtpFault, this.#server);
    } finally {
      this.#hangUp(line.connection);
    }
  }

  async #connect(login: Login): Promise<Line> {
    if (this.#closed) throw unavailable("disconnected", "The connection to the server was closed.");
    const { host, port, security } = this.#server;
    const connection = new SMTPConnection({
      host,
      port,
      secure: security === "tls",
      requireTLS: security === "starttls",
      ignoreTLS: security === "none",
      tls: tlsOptions(this.#server),
      // The default is this machine's name, which would end up in a Received header.
      name: "[127.0.0.1]",
      allowInternalNetworkInterfaces: true,
      customAuth: TOKEN_LOGIN,
      connectionTimeout: CONNECT_MS,
      greetingTimeout: CONNECT_MS,
      socketTimeout: SILENCE_MS,
    });
    const ended = new Promise<never>((_, reject) => {
      connection.on("error", reject);
      // A command's own callback, which knows the cause, comes just after this event.
      connection.once("end", () => setImmediate(reject, new Error("The connection ended.")));
    });
    const step: Step = (start) =>
      Promise.race([
        new Promise<void>((resolve, reject) => start((error) => (error ? reject(error) : resolve()))),
        ended,
      ]);
    this.#open.add(connection);
    const tooLate = unavailable("timeout", `${host}:${port} did not answer in time.`);
    const deadline = setTimeout(() => connection.emit("error", tooLate), SIGN_IN_MS);
    try {
      await step((done) => connection.connect(done));
      const offer = connection.lastServerResponse || "";
      if (connection.allowsAuth) await step((done) => connection.login(credentialsOf(login), done));
      return { connection, step, offer };
    } catch (error) {
      this.#hangUp(connection);
      throw smtpError(error as SmtpFault, this.#server, "password" in login ? "password" : "token");
    } finally {
      clearTimeout(deadline);
    }
  }

  #hangUp(connection: SMTPConnection): void {
    this.#open.delete(connection);
    connection.close();
  }

  /**
   * nodemailer reports a cut before the final dot and one after it alike. It writes the dot when the message's stream
   * ends, and reads that stream only after the server's 354, so the stream is held open until the release.
   */
  async #transmit(
    { connection, step, offer }: Line,
    { from, recipients, bytes }: Submission,
    release: Parameters<Submit>[1],
  ): Promise<Receipt> {
    const use8BitMime = !isAscii(bytes);
    // nodemailer would go ahead without them, which RFC 6531 3.2 and RFC 6152 3 forbid.
    const international = [from, ...recipients].find((address) => !isAscii(Buffer.from(address)));
    if (international !== undefined) requireExtension(offer, "SMTPUTF8", `the address ${international}`);
    if (use8BitMime) requireExtension(offer, "8BITMIME", "a message or attached message with unencoded 8-bit text");
    // nodemailer notes each answer to RCPT on this object.
    const envelope: SMTPEnvelope & Partial<Pick<SMTPConnectionEnvelope, "rejectedErrors">> = {
      from,
      to: [...recipients],
      size: bytes.length,
      use8BitMime,
    };
    const receipt = (others?: SmtpFault): Receipt => {
      const own = new Map(envelope.rejectedErrors?.map((fault) => [fault.recipient, fault]));
      const refused = recipients.flatMap((recipient) => {
        // After a refused sender, the answers to pipelined RCPTs only say that there is none.
        const fault = others?.command === "MAIL FROM" ? others : (own.get(recipient) ?? others);
        return fault ? [{ recipient, error: toErrorBody(smtpError(fault, this.#server)) }] : [];
      });
      return { refused };
    };
    let releasing: Promise<void> | undefined;
    let dotSent = false;
    async function* held(): AsyncGenerator<Uint8Array> {
      for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
      if (connection.destroyed) return;
      releasing = release(receipt());
      await releasing;
      dotSent = !connection.destroyed;
    }
    try {
      await step((done) => connection.send(envelope, Readable.from(held(), { objectMode: false }), done));
      // nodemailer takes any 2xx for the answer to the dot, also one that comes before it.
      if (!dotSent) throw unavailable("protocol", "The server answered out of turn.");
      return receipt();
    } catch (error) {
      const fault = error as SmtpFault;
      connection.close();
      await releasing;
      // After the dot, only a clear refusal of it shows that the message was not taken.
      if (dotSent && (fault.command !== "DATA" || !isRefusal(fault))) throw fault;
      return receipt(fault);
    }
  }
}

function requireExtension(offer: string, name: "SMTPUTF8" | "8BITMIME", what: string): void {
  if (new RegExp(`^250[ -]${name}\\b`, "im").test(offer)) return;
  throw new ApiError("provider_error", `The server cannot send ${what}, since it lacks ${name}.`, {
    reason: "refused",
  });
}
