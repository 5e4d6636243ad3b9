import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";
import { MAIN, scratch } from "../cli/support.ts";

/** The official client, from an entry of a host's configuration. `mode` is "legacy" for the 2025 handshake. */
export async function connectAgent({ url, headers, command, args, env }, mode = "auto") {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(
    url
      ? new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } })
      : new StdioClientTransport({ command, args, env: { HOME: scratch, ...env } }),
  );
  onTestFinished(() => client.close());
  // From this list, the client checks every result against its tool's output schema.
  const { tools } = await client.listTools();
  const seen = [];
  const attempt = async (name, input = {}) => {
    const result = await client
      .callTool({ name, arguments: input })
      .catch(({ message }) => ({ isError: true, content: [{ text: message }] }));
    seen.push(JSON.stringify(result));
    return result;
  };
  return {
    client,
    tools,
    names: tools.map(({ name }) => name),
    /** Every result so far, as JSON. */
    seen,
    attempt,
    async call(name, input) {
      const { isError, content, structuredContent } = await attempt(name, input);
      expect(isError, content[0].text).toBeUndefined();
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      return structuredContent;
    },
    async refusal(name, input) {
      const { isError, content } = await attempt(name, input);
      expect(isError, content[0].text).toBe(true);
      return content[0].text;
    },
  };
}

export const overHttp = ({ url }, token) => ({ url: `${url}/mcp`, headers: { authorization: `Bearer ${token}` } });

export const overStdio = ({ dataDir }, token) => ({
  command: process.execPath,
  args: [MAIN, "mcp", "--data-dir", dataDir],
  env: token && { LETTERD_TOKEN: token },
});

/** An agent over HTTP, with a new token that has these caveats. */
export async function agentWith(daemon, caveats = {}) {
  return connectAgent(overHttp(daemon, (await daemon.mint(caveats)).token));
}

export const subjectsOf = (rows) => rows.map(({ subject }) => subject);
