/** A tool is declared once: what it needs of the token, its schemas, its annotations and what it does. */
import type { CallToolResult, ContentBlock, ToolAnnotations } from "@modelcontextprotocol/server";
import type { Static, TObject, TProperties } from "typebox";
import type { Schemas } from "../client/http.ts";
import type { Action } from "../model/grant.ts";
import { withoutInvisible } from "../model/invisible.ts";
import { strict } from "../model/schema.ts";
import type { Session } from "./session.ts";

export type Self = Schemas["TokenState"];

type Declaration<Input extends TProperties, Output extends TProperties> = {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** All of them. */
  readonly needs: readonly Action[];
  /** A caveat that leaves the tool nothing to do. */
  readonly unless?: (self: Self) => boolean;
  readonly annotations: ToolAnnotations;
  readonly input: Input;
  readonly output: Output;
  /** `media` goes beside the structured result. */
  run(session: Session, input: Static<TObject<Input>>): Promise<Static<TObject<Output>> & { media?: ContentBlock }>;
  /** Whether a whole result reports a failure. */
  failed?(output: Static<TObject<Output>>): boolean;
};

export type Tool = {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly annotations: ToolAnnotations;
  readonly input: TObject;
  readonly output: TObject;
  isAllowed(self: Self): boolean;
  call(session: Session, input: unknown): Promise<CallToolResult>;
};

/** What comes back was written by anyone on the internet, which makes it an open world. */
export const READS_MAIL: ToolAnnotations = { readOnlyHint: true, openWorldHint: true };

export function changes(hints: { destructive: boolean; idempotent: boolean; openWorld: boolean }): ToolAnnotations {
  const { destructive: destructiveHint, idempotent: idempotentHint, openWorld: openWorldHint } = hints;
  return { readOnlyHint: false, destructiveHint, idempotentHint, openWorldHint };
}

export function tool<Input extends TProperties, Output extends TProperties>(
  declaration: Declaration<Input, Output>,
): Tool {
  const { name, title, description, annotations, needs, unless, run, failed } = declaration;
  return {
    name,
    title,
    description,
    annotations,
    input: strict(declaration.input),
    output: strict(declaration.output),
    isAllowed: (self) => needs.every((action) => self.actions.includes(action)) && !unless?.(self),
    async call(session, input) {
      const result = await run(session, input as Static<TObject<Input>>);
      const { media, ...output } = result;
      // JSON keeps a sender's text inside its string, whatever delimiters it imitates.
      const text = JSON.stringify(output, (_, value) => (typeof value === "string" ? withoutInvisible(value) : value));
      return {
        content: [{ type: "text", text }, ...(media ? [media] : [])],
        structuredContent: JSON.parse(text),
        ...(failed?.(result) && { isError: true }),
      };
    },
  };
}
