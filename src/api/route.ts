/** A route is declared once. The router, the authorization map, OpenAPI and typed reads all derive from this. */
import type { Readable } from "node:stream";
import type { Static, TObject, TProperties, TSchema } from "typebox";
import type { Encoded } from "../model/encoded.ts";
import type { Grant } from "../model/grant.ts";
import type { Runtime } from "../runtime/contract/index.ts";
import type { Access } from "./perimeter/access.ts";

type ParameterNames<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParameterNames<Rest>
  : never;

export type RouteRequest<Params = Record<string, string>, Query = unknown, Body = unknown> = {
  readonly runtime: Runtime;
  readonly grant: Grant;
  readonly requestId: string;
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
};

/** An answer that is not JSON. */
export type RawReply = {
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Uint8Array | string | Readable;
};

/** A body that is not JSON: for each media type, what it holds. */
export type Upload = Readonly<Record<string, { readonly description: string; readonly example: string }>>;

type Declaration<Query, Body> = {
  readonly operationId: string;
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly summary: string;
  readonly description: string;
  /** "exempt" needs no token. */
  readonly access: Access | "exempt";
  readonly query?: Query;
  readonly body?: Body;
  readonly upload?: Upload;
  /** In bytes, where the default is too little. */
  readonly bodyLimit?: number;
};

type Answer<Result extends TSchema, Request> =
  | {
      readonly status?: 200 | 201 | 202;
      readonly result: Result;
      readonly example: Static<Result>;
      /** It never waits on a provider, so it can be part of a typed read. */
      readonly local?: true;
      /** An encoded answer brings its own. */
      etag?(result: Static<Result>): string;
      handle(request: Request): Promise<Static<Result> | Encoded<Static<Result>>>;
    }
  | { readonly status: 204; handle(request: Request): Promise<void> }
  | { readonly mediaType: string; readonly example: string; handle(request: Request): Promise<RawReply> };

export type Route = Declaration<TProperties, TSchema> & {
  readonly path: string;
  readonly bodyExample?: unknown;
} & Answer<TSchema, RouteRequest>;

/** The routes of one resource, which the documents show under one heading. */
export type RouteGroup = { readonly name: string; readonly description: string; readonly routes: readonly Route[] };

export function route<
  const Path extends string,
  Result extends TSchema,
  Query extends TProperties = Record<never, never>,
  Body extends TSchema = TSchema,
>(
  declaration: Declaration<Query, Body> & {
    readonly path: Path;
    readonly bodyExample?: NoInfer<Static<Body>>;
  } & Answer<
      Result,
      RouteRequest<Record<ParameterNames<Path>, string>, NoInfer<Static<TObject<Query>>>, NoInfer<Static<Body>>>
    >,
): Route {
  return declaration as unknown as Route;
}

export function pathParameters(path: string): string[] {
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => name);
}

/** The key of the authorization map. */
export function operationKey({ method, path }: { readonly method: string; readonly path: string }): string {
  return `${method} ${path}`;
}
