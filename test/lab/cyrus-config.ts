import { join } from "node:path";

export type CyrusPorts = { readonly httpPort: number; readonly imapPort: number };

export const DOMAIN = "lab.test";
const FOLDERS = ["Sent", "Drafts", "Trash", "Junk", "Archive"];

/** JMAP needs conversations and Xapian to be on. The search index is filled only on request. */
export function imapdConf(dir: string, user: string, relayPort: number): string {
  return `
configdirectory: ${dir}/conf
defaultpartition: default
partition-default: ${dir}/spool
sievedir: ${dir}/sieve
temp_path: ${dir}/tmp
cyrus_user: ${user}
servername: ${DOMAIN}
virtdomains: userid
defaultdomain: admin.test
allowplaintext: yes
munge8bit: no
failedloginpause: 0
skiplist_unsafe: yes
sasl_pwcheck_method: auxprop
sasl_auxprop_plugin: sasldb
sasl_sasldb_path: ${dir}/sasldb
sasl_mech_list: PLAIN LOGIN
httpmodules: jmap
conversations: yes
conversations_counted_flags: \\Draft \\Flagged $IsMailingList $IsNotification $HasAttachment
search_engine: xapian
search_index_headers: no
search_batchsize: 8192
defaultsearchtier: t1
t1searchpartition-default: ${dir}/search
idlesocket: ${dir}/conf/socket/idle
imapidlepoll: 1s
smtp_backend: host
smtp_host: 127.0.0.1:${relayPort}
autocreate_quota: 0
autocreate_inbox_folders: ${FOLDERS.join("|")}
${FOLDERS.map((name) => `xlist-${name.toLowerCase()}: ${name}`).join("\n")}
`;
}

export function masterConf(dir: string, bin: string, { httpPort, imapPort }: CyrusPorts): string {
  const command = (name: string): string => `${join(bin, name)} -C ${dir}/imapd.conf`;
  return `
START {
  recover cmd="${command("ctl_cyrusdb")} -r"
}
SERVICES {
  http cmd="${command("httpd")}" listen="127.0.0.1:${httpPort}" proto="tcp4" prefork=1
  imap cmd="${command("imapd")}" listen="127.0.0.1:${imapPort}" proto="tcp4" prefork=1
}
`;
}
