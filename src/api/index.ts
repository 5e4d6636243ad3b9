import { asyncApiDocument } from "./docs/asyncapi.ts";
import { openApiDocument } from "./docs/openapi.ts";
import { Metrics } from "./metrics.ts";
import type { Route, RouteGroup } from "./route.ts";
import { accountRoutes } from "./routes/accounts.ts";
import { commandRoutes } from "./routes/commands.ts";
import { conversationRoutes } from "./routes/conversations.ts";
import { type Documents, daemonRoutes } from "./routes/daemon.ts";
import { eventRoutes } from "./routes/events.ts";
import { identityRoutes } from "./routes/identities.ts";
import { mailboxRoutes } from "./routes/mailboxes.ts";
import { messageRoutes } from "./routes/messages.ts";
import { mutationRoutes } from "./routes/mutations.ts";
import { ruleRoutes } from "./routes/rules.ts";
import { searchRoutes } from "./routes/search.ts";
import { sendingRoutes } from "./routes/sending.ts";
import { setupRoutes } from "./routes/setup.ts";
import { smartMailboxRoutes } from "./routes/smart-mailboxes.ts";
import { tokenRoutes } from "./routes/tokens.ts";
import { typedReadRoutes } from "./routes/typed-read.ts";
import { webhookRoutes } from "./routes/webhooks.ts";

export type Api = { readonly routes: readonly Route[]; readonly documents: Documents; readonly metrics: Metrics };

/** Every route of `/v1`, and the documents that describe them. */
export function declareApi(): Api {
  const metrics = new Metrics();
  const documents: Documents = { openapi: () => openApiDocument(groups), asyncapi: asyncApiDocument };
  const resources = [
    accountRoutes,
    setupRoutes,
    mailboxRoutes,
    messageRoutes,
    searchRoutes,
    conversationRoutes,
    smartMailboxRoutes,
    commandRoutes,
    identityRoutes,
    sendingRoutes,
    mutationRoutes,
    eventRoutes,
    ruleRoutes,
    webhookRoutes,
    tokenRoutes,
    daemonRoutes(metrics, documents),
  ];
  const groups: RouteGroup[] = [...resources, typedReadRoutes(resources.flatMap(({ routes }) => routes))];
  return { routes: groups.flatMap(({ routes }) => routes), documents, metrics };
}
