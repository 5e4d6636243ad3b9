import type { Discovery } from "../../model/discovery.ts";
import type { OAuthPreset } from "../../model/oauth.ts";
import type { Server } from "../../model/provider-config.ts";

export type Settings = Omit<Discovery, "source">;

type Known = Pick<Settings, "name" | "imap" | "signIn"> & {
  readonly smtp: Server;
  readonly note: string;
  readonly domains: RegExp;
  /** The mail exchangers of other domains that it hosts. */
  readonly exchangers?: RegExp;
  readonly oauthServer?: OAuthPreset;
  readonly imapTakesLocalPart?: true;
};

const tls = (host: string, port: number): Server => ({ host, port, security: "tls" });
const starttls = (host: string, port: number): Server => ({ host, port, security: "starttls" });

const GMAIL: Known = {
  name: "Gmail",
  domains: /^(gmail|googlemail)\.com$/,
  exchangers: /\.(google|googlemail)\.com$/,
  imap: tls("imap.gmail.com", 993),
  smtp: tls("smtp.gmail.com", 465),
  signIn: ["app-password", "oauth"],
  oauthServer: "google",
  note: "Turn on 2-Step Verification, then make an app password at https://myaccount.google.com/apppasswords.",
};

const MICROSOFT_365: Known = {
  name: "Microsoft 365",
  domains: /\.onmicrosoft\.com$/,
  exchangers: /\.(mail\.protection\.outlook\.com|mx\.microsoft)$/,
  imap: tls("outlook.office365.com", 993),
  smtp: starttls("smtp.office365.com", 587),
  signIn: ["oauth"],
  oauthServer: "microsoft",
  note: "Microsoft takes no passwords over IMAP. Register an app at https://entra.microsoft.com and use its client id.",
};

const yahoo = (name: string, domain: string, domains: RegExp): Known => ({
  name,
  domains,
  imap: tls(`imap.${domain}`, 993),
  smtp: tls(`smtp.${domain}`, 465),
  signIn: ["app-password"],
  note: "Make an app password on the account's security page.",
});

const netEase = (domain: string): Known => ({
  name: `NetEase ${domain}`,
  domains: new RegExp(`^${domain.replace(".", "\\.")}$`),
  imap: tls(`imap.${domain}`, 993),
  smtp: tls(`smtp.${domain}`, 465),
  signIn: ["app-password"],
  note: "Turn on IMAP in the web mail's settings, and use the authorization code that it shows as the password.",
});

const KNOWN: readonly Known[] = [
  GMAIL,
  MICROSOFT_365,
  {
    ...MICROSOFT_365,
    name: "Outlook.com",
    domains:
      /^(msn\.com|(outlook|hotmail|live)\.(com|co\.uk|com\.au|be|de|dk|fr|it)|(outlook|hotmail)\.(es|com\.br)|(hotmail|live)\.(ca|nl|se)|outlook\.jp)$/,
    exchangers: /\.olc\.protection\.outlook\.com$/,
    smtp: starttls("smtp-mail.outlook.com", 587),
  },
  {
    name: "iCloud Mail",
    domains: /^(icloud|me|mac)\.com$/,
    imap: tls("imap.mail.me.com", 993),
    smtp: starttls("smtp.mail.me.com", 587),
    imapTakesLocalPart: true,
    signIn: ["app-password"],
    note: "Make an app-specific password at https://account.apple.com, under Sign-In and Security.",
  },
  // Not yahoo.co.jp, which is another company's.
  yahoo(
    "Yahoo Mail",
    "mail.yahoo.com",
    /^((ymail|rocketmail)\.com|yahoo\.(com|co\.uk|co\.in|com\.au|com\.br|ca|de|es|fr|it))$/,
  ),
  yahoo("AOL Mail", "aol.com", /^(aol|aim)\.com$/),
  {
    name: "Fastmail",
    domains: /^fastmail\.(com|fm)$/,
    exchangers: /\.messagingengine\.com$/,
    imap: tls("imap.fastmail.com", 993),
    smtp: tls("smtp.fastmail.com", 465),
    signIn: ["app-password"],
    note: "Make an app password under Settings, Privacy & Security. With an API token, the account can use JMAP instead.",
  },
  {
    name: "Proton Mail Bridge",
    domains: /^(proton\.me|pm\.me|protonmail\.(com|ch))$/,
    exchangers: /\.protonmail\.ch$/,
    imap: starttls("127.0.0.1", 1143),
    smtp: starttls("127.0.0.1", 1025),
    signIn: ["app-password"],
    note: 'Run Bridge beside the daemon. Use the password that it shows, and give its exported certificate as "certificate".',
  },
  ...["163.com", "126.com", "yeah.net"].map(netEase),
];

function settings(known: Known, email: string): Settings {
  const { name, imap, smtp, signIn, note, oauthServer = null } = known;
  const username = known.imapTakesLocalPart ? email.slice(0, email.indexOf("@")) : email;
  return { name, imap, smtp, username, smtpUsername: username === email ? null : email, signIn, oauthServer, note };
}

export function settingsForDomain(domain: string, email: string): Settings | undefined {
  const known = KNOWN.find(({ domains }) => domains.test(domain));
  return known && settings(known, email);
}

export function settingsForExchanger(host: string, email: string): Settings | undefined {
  const known = KNOWN.find(({ exchangers }) => exchangers?.test(host));
  return known && settings(known, email);
}

/** Published settings that lead to a known provider seldom say that it wants an app password or OAuth. */
export function withSignInAdvice(found: Settings): Settings {
  const known = KNOWN.find(({ imap }) => imap.host === found.imap.host);
  return known ? { ...found, signIn: known.signIn, oauthServer: known.oauthServer ?? null, note: known.note } : found;
}

export function serversOf(preset: OAuthPreset, email: string): Pick<Known, "imap" | "smtp"> {
  const domain = email.slice(email.indexOf("@") + 1).toLowerCase();
  const byDomain = KNOWN.find(({ oauthServer, domains }) => oauthServer === preset && domains.test(domain));
  const { imap, smtp } = byDomain ?? (preset === "google" ? GMAIL : MICROSOFT_365);
  return { imap, smtp };
}
