import { CreatedWebhook, NewWebhook, WebhookChange, WebhookState } from "../../model/automation.ts";
import { listOf } from "../../model/page.ts";
import { INSTANT, listWith } from "../examples.ts";
import { MANAGE_DAEMON } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";

const WEBHOOK: WebhookState = {
  id: "w_0hpn2k6c3da",
  name: "New mail",
  url: "https://hooks.example.org/mail",
  filter: { cause: ["arrival"] },
  enabled: true,
  suspended: null,
  queued: 0,
  lastDeliveredAt: INSTANT,
  failure: null,
};
const answer = { access: MANAGE_DAEMON, result: WebhookState, example: WEBHOOK };

export const webhookRoutes: RouteGroup = {
  name: "Webhooks",
  description: "Events posted to your own server: in order, at least once, and signed as Standard Webhooks specifies.",
  routes: [
    route({
      operationId: "listWebhooks",
      method: "GET",
      path: "/webhooks",
      summary: "List webhooks",
      description: "Each with the state of its deliveries.",
      access: MANAGE_DAEMON,
      local: true,
      result: listOf(WebhookState),
      example: listWith(WEBHOOK),
      handle: ({ runtime, grant }) => runtime.listWebhooks(grant),
    }),
    route({
      operationId: "createWebhook",
      method: "POST",
      path: "/webhooks",
      summary: "Add a webhook",
      description: "It gets the events from now on that pass its filter. The token needs `read` too.",
      access: MANAGE_DAEMON,
      body: NewWebhook,
      bodyExample: { name: WEBHOOK.name, url: WEBHOOK.url, filter: WEBHOOK.filter },
      status: 201,
      result: CreatedWebhook,
      example: { ...WEBHOOK, secret: "whsec_ZXhhbXBsZSBvbmx5LCBub3QgYSByZWFsIHNlY3JldA==" },
      handle: ({ runtime, grant, body }) => runtime.createWebhook(grant, body),
    }),
    route({
      ...answer,
      operationId: "getWebhook",
      method: "GET",
      path: "/webhooks/{id}",
      summary: "Read a webhook",
      description: "How many events wait, and why delivery is failing, if it is.",
      local: true,
      handle: ({ runtime, grant, params }) => runtime.getWebhook(grant, params.id),
    }),
    route({
      ...answer,
      operationId: "changeWebhook",
      method: "PATCH",
      path: "/webhooks/{id}",
      summary: "Change a webhook",
      description:
        "Its queue stays. Anything but renaming or disabling it needs `read` too, and makes it the caller's.",
      body: WebhookChange,
      bodyExample: { enabled: false },
      handle: ({ runtime, grant, params, body }) => runtime.changeWebhook(grant, params.id, body),
    }),
    route({
      operationId: "removeWebhook",
      method: "DELETE",
      path: "/webhooks/{id}",
      summary: "Delete a webhook",
      description: "Its queue goes with it.",
      access: MANAGE_DAEMON,
      status: 204,
      handle: ({ runtime, grant, params }) => runtime.removeWebhook(grant, params.id),
    }),
    route({
      ...answer,
      operationId: "retryWebhook",
      method: "POST",
      path: "/webhooks/{id}/retry",
      summary: "Retry a failing delivery now",
      description: "Ends the pause before the next attempt.",
      status: 202,
      handle: ({ runtime, grant, params }) => runtime.retryWebhook(grant, params.id),
    }),
    route({
      ...answer,
      operationId: "skipWebhookEvent",
      method: "POST",
      path: "/webhooks/{id}/skip",
      summary: "Give up on a failing delivery",
      description: "Drops the one event that the receiver keeps refusing, so that those behind it can go.",
      handle: ({ runtime, grant, params }) => runtime.skipWebhookEvent(grant, params.id),
    }),
  ],
};
