import type { MxRecord, SrvRecord } from "node:dns";

export type LabNetwork = {
  /** The host names that have a stand-in, each with its loopback origin. */
  readonly hosts: Map<string, string>;
  readonly mx: Map<string, MxRecord[]>;
  readonly srv: Map<string, SrvRecord[]>;
  /** What a host name is said to resolve to. Nothing connects to these. */
  readonly addresses: Map<string, string[]>;
  /** Every URL and DNS name that was asked for, in order. */
  readonly asked: string[];
  fetch(url: string, init: RequestInit): Promise<Response>;
  resolveMx(name: string): Promise<MxRecord[]>;
  resolveSrv(name: string): Promise<SrvRecord[]>;
  resolveHost(name: string): Promise<string[]>;
  postForm(url: URL, address: string, form: string): Promise<number>;
};

/** The outside world for discovery, OAuth and unsubscribing. A name with no stand-in does not exist, so nothing leaves loopback. */
export function labNetwork(): LabNetwork {
  const known = <Value>(table: Map<string, Value>, name: string): Value => {
    const value = table.get(name);
    if (value === undefined) throw Object.assign(new Error(`${name} is not in the lab`), { code: "ENOTFOUND" });
    return value;
  };
  const network: LabNetwork = {
    hosts: new Map(),
    mx: new Map(),
    srv: new Map(),
    addresses: new Map(),
    asked: [],
    async fetch(url, init) {
      network.asked.push(url);
      const { hostname, origin, pathname, search } = new URL(url);
      const standIn = hostname === "127.0.0.1" ? origin : known(network.hosts, hostname);
      return fetch(`${standIn}${pathname}${search}`, { ...init, redirect: "manual" });
    },
    async resolveHost(name) {
      network.asked.push(`A ${name}`);
      return known(network.addresses, name);
    },
    async postForm(url, address, body) {
      network.asked.push(`POST ${url} at ${address}`);
      const target = `${known(network.hosts, url.hostname)}${url.pathname}${url.search}`;
      return (await fetch(target, { method: "POST", body, redirect: "manual" })).status;
    },
    async resolveMx(name) {
      network.asked.push(`MX ${name}`);
      return known(network.mx, name);
    },
    async resolveSrv(name) {
      network.asked.push(`SRV ${name}`);
      return known(network.srv, name);
    },
  };
  return network;
}
