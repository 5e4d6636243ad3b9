// All that letterd needs of imapflow beyond its public interface. test/providers/dialects.test.ts covers each use.
import { ImapFlow } from "imapflow";

type Internals = {
  run(command: "ENABLE" | "ID" | "NOOP", argument?: unknown): Promise<unknown>;
  normalizeUntaggedCommand(command: string, attributes: unknown): string;
  readonly sectionHandlers: Record<string, (values: readonly { readonly value?: unknown }[]) => void>;
};

export class Client extends ImapFlow {
  readonly #internals = this as unknown as Internals;

  /** Yahoo shows only the newest part of a large folder until UIDONLY (RFC 9586) is on. imapflow does not know it. */
  async enableUidOnly(): Promise<void> {
    const kindOf = this.#internals.normalizeUntaggedCommand.bind(this);
    this.#internals.normalizeUntaggedCommand = (command, attributes) =>
      kindOf(command, attributes).replace("UIDFETCH", "FETCH");
    await this.#internals.run("ENABLE", ["UIDONLY"]);
  }

  /** NOOP, and whether the server said OK to it. */
  async ping(): Promise<boolean> {
    return (await this.#internals.run("NOOP")) === true;
  }

  async sendId(): Promise<void> {
    await this.#internals.run("ID", this.clientInfo);
  }

  /** RFC 9738 3.1: the server stopped short, and names the lowest UID that it got to. */
  onMessageLimit(listener: (lowestUid: number) => void): void {
    this.#internals.sectionHandlers.MESSAGELIMIT = ([, uid]) => listener(Number(uid?.value));
  }
}
