import type { ReactNode } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { Select, TextField } from "../ui/field.tsx";

type Server = Schemas["Server"];
export type ServerText = Omit<Server, "port"> & { readonly port: string };

export function textOf(server: Server): ServerText {
  return { ...server, port: String(server.port) };
}

export function serverOf(text: ServerText): Server {
  return { ...text, host: text.host.trim(), port: Number(text.port) };
}

type Props = { name: string; isRequired?: boolean; server: ServerText; onChange: (server: ServerText) => void };

export function ServerFields({ name, isRequired, server, onChange }: Props): ReactNode {
  return (
    <fieldset className="server-fields" aria-label={name}>
      <TextField
        label={`${name} server`}
        placeholder={isRequired ? "" : "Needed to send"}
        required={isRequired}
        autoCapitalize="off"
        spellCheck={false}
        value={server.host}
        onChange={(host) => onChange({ ...server, host })}
      />
      <TextField
        label="Port"
        inputMode="numeric"
        pattern="\d{1,5}"
        required
        value={server.port}
        onChange={(port) => onChange({ ...server, port })}
      />
      <Select label="Security" value={server.security} onChange={(security) => onChange({ ...server, security })}>
        <option value="tls">TLS</option>
        <option value="starttls">STARTTLS</option>
        <option value="none">None</option>
      </Select>
    </fieldset>
  );
}
