import type { TSchema } from "typebox";

/** Collects the schemas that have a title, and refers to them by it. Both documents keep them at the same place. */
export class Components {
  readonly #schemas = new Map<string, unknown>();

  /** The schema as plain JSON, with each named part replaced by a reference. */
  refer(schema: TSchema): unknown {
    return this.#convert(JSON.parse(JSON.stringify(schema)));
  }

  get schemas(): Record<string, unknown> {
    return Object.fromEntries([...this.#schemas].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  #convert(node: unknown): unknown {
    if (Array.isArray(node)) return node.map((item) => this.#convert(item));
    if (node === null || typeof node !== "object") return node;
    const { patternProperties, ...schema } = Object.fromEntries(
      Object.entries(node).map(([name, value]) => [name, this.#convert(value)]),
    );
    // Code generators know `additionalProperties` as the way to say "a map", and want a type beside an enum.
    if (patternProperties) schema.additionalProperties = Object.values(patternProperties)[0];
    if (Array.isArray(schema.enum)) schema.type ??= "string";
    if (typeof schema.title !== "string") return schema;
    this.#schemas.set(schema.title, schema);
    return { $ref: `#/components/schemas/${schema.title}` };
  }
}

export const API_INFO = { version: "1", license: { name: "MIT", url: "https://opensource.org/license/mit" } };
export const BEARER = {
  type: "http",
  scheme: "bearer",
  description: "A letterd token: the admin token, or one minted or narrowed from it.",
};
