export type DovecotOptions = {
  /** Replaces what is advertised after login. Dovecot still obeys the rest, so assert on the commands sent. */
  readonly capabilities?: readonly string[];
  /** Adds an implicit TLS port and STARTTLS, with a self-signed certificate for localhost and 127.0.0.1. */
  readonly tls?: boolean;
  /** Adds authenticated SMTP, relayed to this loopback port. */
  readonly submissionRelayPort?: number;
  /** A token introspection URL that answers `{active, username}`. Without it, a token is the user's password. */
  readonly oauthUrl?: string;
  /** `prefixed`: folders under `INBOX.`, with German names and no SPECIAL-USE. */
  readonly layout?: "standard" | "prefixed";
  readonly extraConfig?: string;
};

/** Dovecot takes port 0 to mean "do not listen". */
export type Ports = {
  readonly imapPort: number;
  readonly imapsPort: number;
  readonly submissionPort: number;
  readonly submissionsPort: number;
};

export type Owner = { readonly uid: number; readonly gid: number; readonly user: string; readonly group: string };

/** Dovecot 2.3's configuration files, by name. */
export function configFiles(dir: string, ports: Ports, owner: Owner, options: DovecotOptions): Record<string, string> {
  const main = `
base_dir = ${dir}/run
state_dir = ${dir}/state
log_path = /dev/stderr
hostname = lab.test
postmaster_address = postmaster@lab.test
listen = 127.0.0.1
protocols = imap ${ports.submissionPort ? "submission" : ""}
${options.tls ? `ssl = yes\nssl_cert = <${dir}/cert.pem\nssl_key = <${dir}/key.pem` : "ssl = no"}
default_internal_user = ${owner.user}
default_internal_group = ${owner.group}
default_login_user = ${owner.user}
default_vsz_limit = 2G
first_valid_uid = 1
first_valid_gid = 0
disable_plaintext_auth = no
auth_mechanisms = plain login xoauth2 oauthbearer
auth_failure_delay = 0
auth_username_format = %Ln
mail_location = maildir:~/Maildir
mail_fsync = never
mail_max_userip_connections = 200
${options.capabilities ? `imap_capability = ${options.capabilities.join(" ")}` : ""}
${options.oauthUrl ? passdb("oauth2", `${dir}/oauth2.conf`, "xoauth2 oauthbearer") : ""}
${passdb("dict", `${dir}/passwords.conf`, options.oauthUrl ? "plain login" : "")}
userdb {
  driver = static
  args = uid=${owner.uid} gid=${owner.gid} home=${dir}/mail/%n allow_all_users=yes
}
namespace inbox {
  inbox = yes
${options.layout === "prefixed" ? PREFIXED_LAYOUT : STANDARD_LAYOUT}
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
${loginService("imap", ports.imapPort, ports.imapsPort)}
${ports.submissionPort ? submission(ports, options) : ""}
${options.extraConfig ?? ""}
`;
  return {
    "dovecot.conf": main,
    // One file a user, read at each login. A passwd-file would hide a change for up to a second.
    "passwords.conf": `uri = fs:posix:prefix=${dir}/passwords/\npassword_key = %n\niterate_disable = yes\n`,
    "oauth2.conf": `introspection_mode = post
introspection_url = ${options.oauthUrl ?? ""}
username_attribute = username
active_attribute = active
active_value = true
`,
  };
}

const STANDARD_LAYOUT = [
  "separator = /",
  ...["Sent", "Drafts", "Trash", "Junk", "Archive"].map((name) => mailbox(name, `\\${name}`)),
].join("\n");

const PREFIXED_LAYOUT = [
  "prefix = INBOX.",
  "separator = .",
  ...["Gesendet", "Entwürfe", "Papierkorb", "Spam", "Archiv"].map((name) => mailbox(name, "")),
].join("\n");

function mailbox(name: string, specialUse: string): string {
  return `mailbox ${name} {\n  auto = subscribe\n  special_use = ${specialUse}\n}`;
}

function passdb(driver: string, file: string, mechanisms: string): string {
  return `passdb {\n  driver = ${driver}\n  args = ${file}\n  mechanisms = ${mechanisms}\n}`;
}

function loginService(protocol: string, port: number, tlsPort: number): string {
  return `service ${protocol}-login {
  chroot =
  service_count = 0
  inet_listener ${protocol} {
    port = ${port}
  }
  inet_listener ${protocol}s {
    port = ${tlsPort}
    ssl = yes
  }
}`;
}

function submission(ports: Ports, options: DovecotOptions): string {
  return `submission_relay_host = 127.0.0.1
submission_relay_port = ${options.submissionRelayPort}
${loginService("submission", ports.submissionPort, ports.submissionsPort)}`;
}
