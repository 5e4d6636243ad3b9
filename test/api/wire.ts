import { request } from "node:http";

/**
 * Sends the daemon a request exactly as spelt, which `fetch` would tidy. A header whose value is a list is repeated.
 * With `held`, the headers go out at once and the body only on `finish`.
 */
export function wire(daemon, method, path, headers = {}, { held = false, body } = {}) {
  const { hostname, port, host } = new URL(daemon.url);
  const lines = Object.entries({ host, ...headers }).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => [name, value]),
  );
  const outgoing = request({ hostname, port, method, path, headers: lines, setHost: false, agent: false });
  const answer = new Promise((resolve, reject) => {
    outgoing.on("error", reject).on("response", async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      const json = text && response.headers["content-type"]?.startsWith("application/json") ? JSON.parse(text) : {};
      outgoing.destroy();
      resolve({ status: response.statusCode, headers: response.headers, text, code: json.code, json });
    });
  });
  if (held) outgoing.flushHeaders();
  else outgoing.end(body);
  return Object.assign(answer, { outgoing });
}

export function bearer(token) {
  return { authorization: `Bearer ${token}` };
}
