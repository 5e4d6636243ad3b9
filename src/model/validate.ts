import { Ajv, type ErrorObject, type Options } from "ajv";
import formats from "ajv-formats";
import type { TSchema } from "typebox";
import { ApiError } from "./errors.ts";

/** Returns the value, or throws `invalid_request` naming what is wrong. */
export type Validator = (value: unknown) => unknown;

function createAjv(options: Options): Ajv {
  return formats.default(new Ajv({ strict: false, ...options }));
}

/** A JSON body means what it says. A query has only strings, which are converted. */
const COMPILERS = {
  field: { quick: createAjv({}), thorough: createAjv({ allErrors: true }) },
  "query parameter": {
    quick: createAjv({ coerceTypes: "array" }),
    thorough: createAjv({ coerceTypes: "array", allErrors: true }),
  },
};

/** Collecting every error makes several objects for each wrong value, so a larger body is told only of its first. */
const MAX_EXPLAINED_VALUES = 10_000;

/** Ajv compiles a schema when it first sees it, so a route that is never called costs nothing at start. */
export function validator(schema: TSchema, noun: keyof typeof COMPILERS): Validator {
  const { quick, thorough } = COMPILERS[noun];
  return (value) => {
    if (quick.compile(schema)(value)) return value;
    const explain = (isSmall(value) ? thorough : quick).compile(schema);
    explain(value);
    throw refusal(explain.errors ?? [], noun);
  };
}

function isSmall(root: unknown): boolean {
  const values = [root];
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    const inside = Array.isArray(value) ? value : Object.values(value);
    if (values.length + inside.length > MAX_EXPLAINED_VALUES) return false;
    values.push(...inside);
  }
  return true;
}

/** Of each union's alternatives, keeps the errors of the one that the caller most likely meant. */
function likeliestErrors(errors: readonly ErrorObject[]): ErrorObject[] {
  let kept = errors.filter(({ keyword }) => keyword !== "anyOf");
  for (const union of new Set(
    errors.filter(({ keyword }) => keyword === "anyOf").map(({ schemaPath }) => schemaPath),
  )) {
    const branchOf = ({ schemaPath }: ErrorObject): string | undefined =>
      schemaPath.startsWith(`${union}/`) ? schemaPath.slice(union.length).split("/")[1] : undefined;
    const costs = new Map<string, number>();
    for (const error of kept) {
      const branch = branchOf(error);
      const isOtherKind = error.keyword === "const" || error.params.type === "null";
      if (branch !== undefined) costs.set(branch, (costs.get(branch) ?? 0) + (isOtherKind ? 1000 : 1));
    }
    const [best] = [...costs].sort(([, a], [, b]) => a - b)[0] ?? [];
    kept = kept.filter((error) => (branchOf(error) ?? best) === best);
  }
  return kept;
}

/** The values that a field can have in any of a union's alternatives. */
function constantsAt(errors: readonly ErrorObject[], { instancePath }: ErrorObject): unknown[] {
  const rivals = errors.filter((error) => error.keyword === "const" && error.instancePath === instancePath);
  return [...new Set(rivals.map(({ params }) => params.allowedValue))];
}

function refusal(all: readonly ErrorObject[], noun: string): ApiError {
  const errors = likeliestErrors(all);
  // An unknown kind makes every other field look wrong, and a misspelt name is also a missing one.
  const error =
    errors.find(({ keyword }) => keyword === "const") ??
    errors.find(({ keyword }) => keyword === "additionalProperties") ??
    errors[0];
  const { additionalProperty, missingProperty } = error?.params ?? {};
  const allowedValues = error?.keyword === "const" ? constantsAt(all, error) : error?.params.allowedValues;
  const field = [...(error?.instancePath.split("/").slice(1) ?? []), additionalProperty ?? missingProperty]
    .filter((part) => part !== undefined)
    .join(".");
  const invalid = (message: string): ApiError => new ApiError("invalid_request", message, { field });
  if (additionalProperty !== undefined) return invalid(`There is no ${noun} "${field}".`);
  if (missingProperty !== undefined) return invalid(`The ${noun} "${field}" is required.`);
  const subject = field === "" ? "The body" : `The ${noun} "${field}"`;
  if (allowedValues) return invalid(`${subject} must be one of: ${(allowedValues as string[]).join(", ")}.`);
  if (error?.keyword === "pattern") return invalid(`${subject} has a value that is not allowed.`);
  return invalid(`${subject} ${error?.message ?? "is not valid"}.`);
}
