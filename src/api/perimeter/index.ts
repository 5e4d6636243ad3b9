import type { FastifyRequest } from "fastify";
import { ApiError, notFound } from "../../model/errors.ts";
import { type Grant, OWNER } from "../../model/grant.ts";
import { decodeMacaroon } from "../../model/macaroon.ts";
import type { Runtime } from "../../runtime/contract/index.ts";
import { operationKey, type Route } from "../route.ts";
import { type Access, type Attempt, authorize } from "./access.ts";
import { type Allowlists, checkHost, checkOrigin } from "./origins.ts";

export type PerimeterOptions = Allowlists & { readonly noAuth: boolean };

/** One entry for each operation that needs a token, by method and route template. */
export function authorizationMap(routes: readonly Route[]): ReadonlyMap<string, Access> {
  return new Map(
    routes.flatMap((route) =>
      route.access === "exempt" || !route.access ? [] : [[operationKey(route), route.access]],
    ),
  );
}

/** The five checks, in order. They run before any body is read. */
export function perimeter(
  runtime: Runtime,
  options: PerimeterOptions,
  map: ReadonlyMap<string, Access>,
): (request: FastifyRequest) => Promise<void> {
  return async (request) => {
    const { declared, unknownPath } = request.routeOptions.config;
    checkHost(options, request.raw);
    if (declared?.access === "exempt") return;
    checkOrigin(options, request.raw);
    const grant = await authenticate(runtime, options, request);
    if (unknownPath || request.is404) throw notFound("route");
    await authorize(runtime, grant, declared && map.get(operationKey(declared)), request as Attempt);
  };
}

export function bearerToken({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
}

/** Check 4. */
export async function authenticate(
  runtime: Runtime,
  { noAuth }: PerimeterOptions,
  request: FastifyRequest,
): Promise<Grant> {
  const token = bearerToken(request);
  // Even where none is needed a token keeps its limits, and revoking it must not lift them.
  const isOwner = noAuth && (token === undefined || !decodeMacaroon(token));
  const grant = isOwner ? OWNER : token === undefined ? null : await runtime.authenticate(token);
  request.grant ??= grant;
  if (!grant) {
    const advice = 'Send "Authorization: Bearer TOKEN". The first token is in the file admin-token in the data folder.';
    throw new ApiError("unauthorized", token === undefined ? advice : "The token is not valid, or has been revoked.");
  }
  if (grant.expiresAt !== null && grant.expiresAt <= Date.now())
    throw new ApiError("unauthorized", "The token has expired.");
  return grant;
}
