import { getDomain } from "tldts";
import type { Discovery } from "../../model/discovery.ts";
import { ApiError } from "../../model/errors.ts";
import type { Server } from "../../model/provider-config.ts";
import type { Network } from "../network.ts";
import { fetchAutoconfig } from "./autoconfig.ts";
import { type Settings, settingsForDomain, settingsForExchanger, withSignInAdvice } from "./built-in.ts";
import { hostName } from "./host-name.ts";

const LOOKUP_MS = 4000;
const ISPDB = "https://autoconfig.thunderbird.net/v1.1/";
/** RFC 6761, 6762, 7686: names that must not be asked of the public network. */
const PRIVATE_NAME = /\.(test|example|invalid|localhost|local|onion)$/;

/** Each source is asked only if those before it had nothing, so that no more parties than needed learn the domain. */
export async function discover(network: Network, email: string): Promise<Discovery> {
  const domain = hostName(email.slice(email.indexOf("@") + 1));
  if (!domain) throw new ApiError("invalid_request", "The address must end in a domain name, such as example.org.");
  const builtIn = settingsForDomain(domain, email);
  if (builtIn) return { source: "built-in", ...builtIn };
  const found = PRIVATE_NAME.test(domain)
    ? undefined
    : ((await published(network, domain, email, `?${new URLSearchParams({ emailaddress: email })}`)) ??
      (await byExchanger(network, domain, email)) ??
      (await byServiceRecords(network, domain, email)));
  if (!found) {
    const advice = "Check the address and the network, or give the servers yourself.";
    throw new ApiError("not_found", `No settings for encrypted IMAP were found for ${domain}. ${advice}`);
  }
  return { source: found.source, ...withSignInAdvice(found) };
}

/** A source that fails or is slow has simply nothing to say. */
function lookUp<Result>(ask: (signal: AbortSignal) => Promise<Result>): Promise<Result | undefined> {
  const controller = new AbortController();
  return new Promise((resolve) => {
    const deadline = setTimeout(() => {
      controller.abort();
      resolve(undefined);
    }, LOOKUP_MS);
    ask(controller.signal)
      .then(resolve, () => resolve(undefined))
      .finally(() => clearTimeout(deadline));
  });
}

async function published(
  network: Network,
  domain: string,
  email: string,
  query: string,
): Promise<Discovery | undefined> {
  const urls = [
    ["autoconfig", `https://autoconfig.${domain}/mail/config-v1.1.xml${query}`],
    ["well-known", `https://${domain}/.well-known/autoconfig/mail/config-v1.1.xml${query}`],
    ["ispdb", `${ISPDB}${domain}`],
  ] as const;
  for (const [source, url] of urls) {
    const settings = await lookUp((signal) => fetchAutoconfig(network, url, email, signal));
    if (settings) return { source, ...settings };
  }
  return undefined;
}

async function byExchanger(network: Network, domain: string, email: string): Promise<Discovery | undefined> {
  const [first] = byPriority(await lookUp(() => network.resolveMx(domain)));
  const host = first && hostName(first.exchange);
  if (!host) return undefined;
  const hoster = getDomain(host);
  const settings: Settings | undefined =
    settingsForExchanger(host, email) ??
    (hoster && hoster !== domain ? await published(network, hoster, email, "") : undefined);
  return settings && { ...settings, source: "mx" };
}

/** RFC 6186 and RFC 8314 5.1. A target of "." says that the service is not offered. */
async function byServiceRecords(network: Network, domain: string, email: string): Promise<Discovery | undefined> {
  const server = async (service: string, security: Server["security"]): Promise<Server | undefined> => {
    const [first] = byPriority(await lookUp(() => network.resolveSrv(`_${service}._tcp.${domain}`)));
    const host = first && hostName(first.name);
    return host && first.port > 0 ? { host, port: first.port, security } : undefined;
  };
  const [imaps, imapWithStarttls, submissions, submission] = await Promise.all([
    server("imaps", "tls"),
    server("imap", "starttls"),
    server("submissions", "tls"),
    server("submission", "starttls"),
  ]);
  const imap = imaps ?? imapWithStarttls;
  return (
    imap && {
      source: "srv",
      name: domain,
      imap,
      smtp: submissions ?? submission ?? null,
      username: email,
      smtpUsername: null,
      signIn: ["password"],
      oauthServer: null,
      note: null,
    }
  );
}

function byPriority<Entry extends { readonly priority: number }>(records: readonly Entry[] = []): Entry[] {
  return records.toSorted((a, b) => a.priority - b.priority);
}
