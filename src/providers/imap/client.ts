// All that letterd needs of imapflow beyond its public interface. The tests of dialects and of quiet syncs cover each use.
import { ImapFlow } from "imapflow";

type Internals = {
  run(command: "ENABLE" | "ID" | "NOOP", argument?: unknown): Promise<unknown>;
  normalizeUntaggedCommand(command: string, attributes: unknown): string;
  /** Ends the IDLE under way, or the NOOPs that stand in for it. */
  readonly preCheck?: false | (() => Promise<void>);
  /** The server has refused IDLE. */
  readonly skipIdle?: boolean;
  readonly sectionHandlers: Record<string, (values: readonly { readonly value?: unknown }[]) => void>;
};

export class Client extends ImapFlow {
  readonly #internals = this as unknown as Internals;
  #idleEnd: Promise<boolean | undefined> = Promise.resolve(undefined);

  /** Yahoo shows only the newest part of a large folder until UIDONLY (RFC 9586) is on. imapflow does not know it. */
  async enableUidOnly(): Promise<void> {
    const kindOf = this.#internals.normalizeUntaggedCommand.bind(this);
    this.#internals.normalizeUntaggedCommand = (command, attributes) =>
      kindOf(command, attributes).replace("UIDFETCH", "FETCH");
    await this.#internals.run("ENABLE", ["UIDONLY"]);
  }

  override idle(): Promise<boolean | undefined> {
    if (!this.idling) this.#idleEnd = super.idle();
    return this.#idleEnd;
  }

  /** Makes the server answer, by ending IDLE or else by NOOP. Returns whether it said OK. */
  async ping(): Promise<boolean> {
    const { preCheck, skipIdle } = this.#internals;
    if (!preCheck || skipIdle || !this.capabilities.has("IDLE")) return (await this.#internals.run("NOOP")) === true;
    await preCheck();
    return (await this.#idleEnd) !== false;
  }

  async sendId(): Promise<void> {
    await this.#internals.run("ID", this.clientInfo);
  }

  /** RFC 9738 3.1: the server stopped short, and names the lowest UID that it got to. */
  onMessageLimit(listener: (lowestUid: number) => void): void {
    this.#internals.sectionHandlers.MESSAGELIMIT = ([, uid]) => listener(Number(uid?.value));
  }
}
