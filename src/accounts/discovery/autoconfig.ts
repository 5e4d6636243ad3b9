/** Thunderbird's `config-v1.1.xml`, which providers publish and its ISPDB collects. */
import { DomUtils, parseDocument } from "htmlparser2";
import type { Server } from "../../model/provider-config.ts";
import { boundedFetch, type Network } from "../network.ts";
import type { Settings } from "./built-in.ts";
import { hostName } from "./host-name.ts";

type Element = ReturnType<typeof DomUtils.getElementsByTagName>[number];
type Offer = { readonly server: Server; readonly username: string; readonly signIn: Settings["signIn"] };

const MAX_REDIRECTS = 3;
const MAX_NAME_LENGTH = 100;
const SECURITY = new Map<string, Server["security"]>([
  ["SSL", "tls"],
  ["TLS", "tls"],
  ["STARTTLS", "starttls"],
]);

export async function fetchAutoconfig(
  network: Network,
  firstUrl: string,
  email: string,
  signal: AbortSignal,
): Promise<Settings | undefined> {
  let url = new URL(firstUrl);
  for (let redirects = 0; redirects <= MAX_REDIRECTS && url.protocol === "https:"; redirects += 1) {
    const response = await boundedFetch(network, url.href, { signal });
    if (response.ok) return parseAutoconfig(await response.text(), email);
    const location = response.headers.get("location");
    if (location === null) return undefined;
    url = new URL(location, url);
  }
  return undefined;
}

function parseAutoconfig(xml: string, email: string): Settings | undefined {
  const document = parseDocument(xml, { xmlMode: true });
  const [provider] = DomUtils.getElementsByTagName("emailProvider", document);
  if (!provider) return undefined;
  const imap = bestOffer(provider, "incomingServer", "imap", email);
  const smtp = bestOffer(provider, "outgoingServer", "smtp", email);
  if (!imap) return undefined;
  return {
    name: texts(provider, "displayName", email)[0]?.slice(0, MAX_NAME_LENGTH) || imap.server.host,
    imap: imap.server,
    smtp: smtp?.server ?? null,
    username: imap.username,
    smtpUsername: smtp && smtp.username !== imap.username ? smtp.username : null,
    signIn: imap.signIn,
    oauthServer: null,
    note: null,
  };
}

/** RFC 8314 3: implicit TLS before STARTTLS. A server with neither is never proposed. */
function bestOffer(provider: Element, tag: string, type: string, email: string): Offer | undefined {
  const offers = DomUtils.getElementsByTagName(tag, provider.children, false)
    .filter(({ attribs }) => attribs.type === type)
    .flatMap((element) => offer(element, email) ?? []);
  return offers.find(({ server }) => server.security === "tls") ?? offers[0];
}

function offer(element: Element, email: string): Offer | undefined {
  const field = (tag: string): string => texts(element, tag, email)[0] ?? "";
  const host = hostName(field("hostname"));
  const port = Number(field("port"));
  const security = SECURITY.get(field("socketType").toUpperCase());
  if (!host || !security || !Number.isInteger(port) || port < 1 || port > 65535) return undefined;
  const methods = texts(element, "authentication", email).map((method) => (method === "OAuth2" ? "oauth" : "password"));
  const signIn = (["password", "oauth"] as const).filter((method) => methods.includes(method));
  return {
    server: { host, port, security },
    username: field("username") || email,
    signIn: signIn.length > 0 ? signIn : ["password"],
  };
}

function texts(parent: Element, tag: string, email: string): string[] {
  const [localPart = "", domain = ""] = email.split("@");
  const values: Record<string, string> = { ADDRESS: email, LOCALPART: localPart, DOMAIN: domain };
  return DomUtils.getElementsByTagName(tag, parent.children, false).map(({ children }) =>
    DomUtils.textContent(children)
      .replace(/\p{C}/gu, "")
      .trim()
      .replace(/%EMAIL(ADDRESS|LOCALPART|DOMAIN)%/g, (_, name: string) => values[name] ?? ""),
  );
}
