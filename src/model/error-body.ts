import Type, { type Static } from "typebox";
import { named, strict } from "./schema.ts";

export const ApiErrorBody = named(
  "ApiErrorBody",
  "Why a request or a command failed. Programs branch on `code`; `message` is for people.",
  strict({
    code: Type.Enum([
      "invalid_request",
      "invalid_query",
      "invalid_cursor",
      "unauthorized",
      "forbidden",
      "host_not_allowed",
      "origin_not_allowed",
      "not_found",
      "conflict",
      "too_large",
      "provider_auth_failed",
      "provider_error",
      "provider_unavailable",
      "internal",
    ]),
    message: Type.String(),
    details: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  }),
);
export type ApiErrorBody = Static<typeof ApiErrorBody>;
