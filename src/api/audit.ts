import type { ErrorCode } from "../model/errors.ts";
import type { RouteRequest } from "./route.ts";

const MAX_AUDITED_ID = 64;

/** Records a request, or one call of a typed read. Of all that the caller sent, only the path's ids are kept. */
export function audit(
  { runtime, grant, params, requestId }: Pick<RouteRequest, "runtime" | "grant" | "params" | "requestId">,
  outcome: { readonly operationId: string; readonly status: number; readonly errorCode: ErrorCode | null },
): void {
  const ids = Object.entries(params).map(([name, id]) => [name, id.slice(0, MAX_AUDITED_ID)]);
  runtime.recordRequest(grant, { ...outcome, resource: Object.fromEntries(ids), requestId });
}
