/** One-click unsubscribing (RFC 8058). The address is the sender's text, so it may lead only to the public internet. */
import { lookup } from "node:dns/promises";
import { request } from "node:https";
import { BlockList, isIP } from "node:net";
import { headerValues } from "../mime/reply-headers.ts";
import { ApiError } from "../model/errors.ts";
import { forbidden, type Grant, isWithin, requireAction } from "../model/grant.ts";
import type { ParsedMessage } from "../model/parsed-message.ts";
import type { MessageName } from "../sync/message-content.ts";
import type { Desk } from "./letter.ts";

export type WebTransport = {
  resolveHost(hostname: string): Promise<string[]>;
  /** Connects to `address` whatever the URL's host resolves to by then, follows no redirect, and gives the status. */
  postForm(url: URL, address: string, form: string, signal: AbortSignal): Promise<number>;
};

const TIMEOUT_MS = 15_000;
const ONE_CLICK = "List-Unsubscribe=One-Click";

/** IANA's special-purpose registries (RFC 6890), and multicast. */
const SPECIAL = blockList(
  "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 " +
    "192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 2001::/23 2001:db8::/32 2002::/16 3fff::/20",
);
const GLOBAL_IPV6 = blockList("2000::/3");

export const HTTPS_TRANSPORT: WebTransport = {
  resolveHost: async (hostname) => (await lookup(hostname, { all: true })).map(({ address }) => address),
  postForm: (url, address, form, signal) =>
    new Promise((resolve, reject) => {
      const headers = {
        host: url.host,
        "content-type": "application/x-www-form-urlencoded",
        "content-length": form.length,
      };
      const options = { method: "POST", hostname: address, headers, agent: false, signal };
      // Node takes the name to verify the certificate against from the Host header.
      request(url, options, (response) => {
        resolve(response.statusCode ?? 0);
        response.destroy();
      })
        .on("error", reject)
        .end(form);
    }),
};

/** The requests under way, none of which outlives its token. */
export class Unsubscriptions {
  readonly #desk: Desk;
  readonly #transport: WebTransport;
  readonly #holders = new Map<AbortController, string>();

  constructor(desk: Desk, transport: WebTransport) {
    this.#desk = desk;
    this.#transport = transport;
  }

  async request(grant: Grant, name: MessageName): Promise<void> {
    const control = new AbortController();
    const deadline = setTimeout(() => control.abort(), TIMEOUT_MS);
    this.#holders.set(control, grant.holder);
    try {
      await unsubscribe(this.#desk, this.#transport, grant, name, control.signal);
    } finally {
      clearTimeout(deadline);
      this.#holders.delete(control);
    }
  }

  endWithin(revoked: string): void {
    for (const [control, holder] of this.#holders)
      if (isWithin(holder, revoked)) control.abort(forbidden("The token has been revoked."));
  }
}

async function unsubscribe(
  { state, parsers }: Desk,
  transport: WebTransport,
  grant: Grant,
  { accountId, messageId }: MessageName,
  signal: AbortSignal,
): Promise<void> {
  requireAction(grant, "send", "Unsubscribing");
  if (grant.recipients !== null)
    throw forbidden("Unsubscribing contacts a web server, which a token limited to some recipients may not.");
  const url = oneClickUrl(await parsers.write("heading", await state.read.contentInScope(grant, accountId, messageId)));
  const unreachable = (): never => {
    if (signal.reason instanceof ApiError) throw signal.reason;
    throw new ApiError("provider_unavailable", "The list's web server could not be reached.");
  };
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const addresses = isIP(host) ? [host] : await transport.resolveHost(host).catch(unreachable);
  if (!addresses.every(isPublic))
    throw new ApiError(
      "conflict",
      "The message's unsubscribe address is on a private network, so it was not contacted.",
    );
  if (signal.aborted) unreachable();
  const status = await transport.postForm(url, addresses[0] ?? unreachable(), ONE_CLICK, signal).catch(unreachable);
  if (status < 200 || status > 299)
    throw new ApiError(
      "provider_error",
      `The list's web server answered ${status}, so it may not have unsubscribed you.`,
    );
}

function oneClickUrl(message: Pick<ParsedMessage, "headers">): URL {
  const offered = headerValues(message, "list-unsubscribe-post").some(
    (value) => value.trim().toLowerCase() === ONE_CLICK.toLowerCase(),
  );
  // RFC 2369 2: white space inside the brackets is ignored.
  const uris = headerValues(message, "list-unsubscribe")
    .join()
    .replace(/\s/g, "")
    .match(/(?<=<)https:[^<>]+(?=>)/gi);
  const url = uris?.flatMap((uri) => URL.parse(uri) ?? []).find(({ username, password }) => username + password === "");
  if (!offered || !url)
    throw new ApiError("conflict", "The message does not offer one-click unsubscribing over HTTPS.");
  return url;
}

function isPublic(address: string): boolean {
  if (isIP(address) === 4) return !SPECIAL.check(address, "ipv4");
  return GLOBAL_IPV6.check(address, "ipv6") && !SPECIAL.check(address, "ipv6");
}

function blockList(subnets: string): BlockList {
  const list = new BlockList();
  for (const subnet of subnets.split(" ")) {
    const [network = "", prefix] = subnet.split("/");
    list.addSubnet(network, Number(prefix), isIP(network) === 4 ? "ipv4" : "ipv6");
  }
  return list;
}
