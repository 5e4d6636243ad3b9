import Type from "typebox";
import { strict } from "../../model/schema.ts";
import { SettingsChange, SettingsState } from "../../model/settings.ts";
import { SETTINGS } from "../examples.ts";
import type { Metrics } from "../metrics.ts";
import { MANAGE_DAEMON } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";

export type Documents = { readonly openapi: () => object; readonly asyncapi: () => object };

const Document = Type.Unsafe<object>({ type: "object", additionalProperties: true });

export function daemonRoutes(metrics: Metrics, documents: Documents): RouteGroup {
  return {
    name: "Daemon",
    description: "Health, settings, backups, metrics and the API's own description.",
    routes: [
      route({
        operationId: "health",
        method: "GET",
        path: "/health",
        summary: "Check that the daemon is up",
        description: "It says nothing about accounts, since it needs no token.",
        access: "exempt",
        result: strict({ status: Type.Literal("ok") }),
        example: { status: "ok" },
        handle: async () => ({ status: "ok" as const }),
      }),
      route({
        operationId: "getOpenApi",
        method: "GET",
        path: "/openapi.json",
        summary: "Read the OpenAPI document",
        description: "The reference for every route.",
        access: "exempt",
        result: Document,
        example: { openapi: "3.1.0" },
        handle: async () => documents.openapi(),
      }),
      route({
        operationId: "getAsyncApi",
        method: "GET",
        path: "/asyncapi.json",
        summary: "Read the AsyncAPI document",
        description: "The reference for the event stream.",
        access: "exempt",
        result: Document,
        example: { asyncapi: "3.0.0" },
        handle: async () => documents.asyncapi(),
      }),
      route({
        operationId: "getSettings",
        method: "GET",
        path: "/settings",
        summary: "Read the settings",
        description: "The values in force, defaults included.",
        access: MANAGE_DAEMON,
        result: SettingsState,
        example: SETTINGS,
        local: true,
        handle: ({ runtime, grant }) => runtime.getSettings(grant),
      }),
      route({
        operationId: "changeSettings",
        method: "PATCH",
        path: "/settings",
        summary: "Change settings",
        description: "They take effect at once, except that an open stream keeps its heartbeat and lag limit.",
        access: MANAGE_DAEMON,
        body: SettingsChange,
        bodyExample: { pollSeconds: 30 },
        result: SettingsState,
        example: SETTINGS,
        handle: ({ runtime, grant, body }) => runtime.changeSettings(grant, body),
      }),
      route({
        operationId: "getBackup",
        method: "GET",
        path: "/backup",
        summary: "Take a backup",
        description: "The whole database at one moment, for `letterd restore`. Only the admin token itself may ask.",
        access: MANAGE_DAEMON,
        mediaType: "application/vnd.sqlite3",
        example: "SQLite format 3",
        handle: async ({ runtime, grant }) => {
          const { size, body } = await runtime.openBackup(grant);
          const disposition = 'attachment; filename="letterd-backup.db"';
          return { headers: { "content-length": String(size), "content-disposition": disposition }, body };
        },
      }),
      route({
        operationId: "getMetrics",
        method: "GET",
        path: "/metrics",
        summary: "Read metrics",
        description: "Requests, accounts, streams, the outbox and the process, in the Prometheus text format.",
        access: MANAGE_DAEMON,
        mediaType: "text/plain; version=0.0.4; charset=utf-8",
        example: "letterd_pending_mutations 0\n",
        handle: async ({ runtime, grant }) => ({
          headers: {},
          body: await metrics.render(await runtime.gauges(grant)),
        }),
      }),
    ],
  };
}
