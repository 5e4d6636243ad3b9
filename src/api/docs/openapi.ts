import Type, { type TSchema } from "typebox";
import { ApiErrorBody } from "../../model/error-body.ts";
import { DomainEvent } from "../../model/events.ts";
import { ConversationPage, MessagePage } from "../../model/page.ts";
import { Id, named, strict } from "../../model/schema.ts";
import { Caveats } from "../../model/token.ts";
import { STATUS_OF_CODE } from "../errors.ts";
import { ACCOUNT, ATTACHMENTS, MAILBOX, MESSAGE, mutationOf, SMART_MAILBOX } from "../examples.ts";
import { pathParameters, type Route, type RouteGroup } from "../route.ts";
import { API_INFO, BEARER, Components } from "./components.ts";

const QueryPage = named(
  "QueryPage",
  "The exact answer to one `QueryScope`, evaluated by the server as of event `seq`.",
  Type.Union([MessagePage, ConversationPage]),
);

/** By the path segment before the id. */
const EXAMPLE_IDS: Readonly<Record<string, string | undefined>> = {
  accounts: ACCOUNT.id,
  mailboxes: MAILBOX.id,
  messages: MESSAGE.id,
  drafts: MESSAGE.id,
  attachments: ATTACHMENTS[0]?.id,
  conversations: MESSAGE.conversation.conversationId,
  mutations: mutationOf("move").clientMutationId,
  "smart-mailboxes": SMART_MAILBOX.id,
};

function exampleId(path: string, name: string): string {
  const segments = path.split("/");
  const collection = segments[segments.indexOf(`{${name}}`) - 1] ?? "";
  return EXAMPLE_IDS[collection] ?? `${collection.charAt(0)}_0hpn2k7e5f2`;
}

export function openApiDocument(groups: readonly RouteGroup[]): object {
  const components = new Components();
  const paths: Record<string, Record<string, object>> = {};
  for (const { name, routes } of groups) {
    for (const route of routes) {
      const path = `/v1${route.path}`;
      paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route, name, components) };
    }
  }
  // No route takes or returns these as JSON, but clients need their types.
  for (const schema of [DomainEvent, Caveats, QueryPage]) components.refer(schema);
  const codes = Object.entries(STATUS_OF_CODE).map(([code, status]) => `${status} \`${code}\``);
  const error = {
    description: `An error: ${codes.join(", ")}.`,
    content: jsonContent(ApiErrorBody, { code: "not_found", message: "There is no such message." }, components),
  };
  return {
    openapi: "3.1.0",
    info: { title: "letterd", description: "The API of the letterd mail daemon.", ...API_INFO },
    servers: [{ url: "/" }],
    security: [{ bearer: [] }],
    tags: groups.map(({ name, description }) => ({ name, description })),
    paths,
    components: { schemas: components.schemas, responses: { Error: error }, securitySchemes: { bearer: BEARER } },
  };
}

function operationOf(route: Route, tag: string, components: Components): object {
  const { operationId, summary, description, access, query = {} } = route;
  const required: readonly string[] = strict(query).required ?? [];
  const parameters = [
    ...pathParameters(route.path).map((name) => ({
      name,
      in: "path",
      required: true,
      schema: components.refer(Id),
      example: exampleId(route.path, name),
    })),
    ...Object.entries(query).map(([name, schema]) => {
      const { description } = schema as { description?: string };
      return { name, in: "query", required: required.includes(name), description, schema: components.refer(schema) };
    }),
  ];
  return {
    operationId,
    tags: [tag],
    summary,
    description,
    ...(access === "exempt" ? { security: [] } : { "x-authorization": access }),
    ...(parameters.length > 0 && { parameters }),
    ...requestBodyOf(route, components),
    responses: { ...responsesOf(route, components), default: { $ref: "#/components/responses/Error" } },
  };
}

function jsonContent(schema: TSchema, example: unknown, components: Components): object {
  return { "application/json": { schema: components.refer(schema), example } };
}

function requestBodyOf({ body, bodyExample, upload }: Route, components: Components): object {
  if (body) return { requestBody: { required: true, content: jsonContent(body, bodyExample, components) } };
  if (!upload) return {};
  const types = Object.entries(upload).map(([type, { description, example }]) => [
    type,
    { schema: { type: "string", description }, example },
  ]);
  return { requestBody: { required: true, content: Object.fromEntries(types) } };
}

function responsesOf(route: Route, components: Components): object {
  if ("mediaType" in route) {
    const [type = ""] = route.mediaType.split(";");
    return {
      200: { description: "The content.", content: { [type]: { schema: { type: "string" }, example: route.example } } },
    };
  }
  if (route.status === 204) return { 204: { description: "Done." } };
  const description = route.status === 202 ? "Accepted: the command is stored and its effect shows." : "The result.";
  return {
    [route.status ?? 200]: { description, content: jsonContent(route.result, route.example, components) },
    ...(route.etag && { 304: { description: "It still matches `If-None-Match`." } }),
  };
}
