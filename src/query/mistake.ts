import { ApiError } from "../model/errors.ts";

/** `position` counts UTF-16 units from 0. The texts never quote the query, which may be private. */
export function mistake(position: number, message: string, hint: string): ApiError {
  return new ApiError("invalid_query", message, { position, hint });
}
