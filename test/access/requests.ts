// Requests for any route, made from its declaration and its example alone.
import { ACCOUNT, MAILBOX, MESSAGE } from "../../dist/api/examples.js";
import { declareApi } from "../../dist/api/index.js";

export const { routes } = declareApi();
export const protectedRoutes = routes.filter(({ access }) => access !== "exempt");

/** No route takes this parameter, so a request that has it and passes the perimeter stops short of its handler. */
export const PROBE = "probe";

export function pathFor(route, place) {
  const id = place.ids?.[route.path.split("/")[1]] ?? "inbox";
  const values = { ...place, id, attachmentId: "1" };
  return route.path.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "unknown");
}

export function filtersFor(route, place) {
  const names = ["accountId", "mailboxId", "messageId"].filter((name) => name in (route.query ?? {}));
  return Object.fromEntries(names.map((name) => [name, place[name]]));
}

/** The route's example body, about `place`. */
export function bodyFor({ upload, bodyExample }, place) {
  const [type, { example } = {}] = Object.entries(upload ?? {})[0] ?? [];
  if (type) return { body: example, headers: { "content-type": type } };
  if (bodyExample === undefined) return {};
  const json = JSON.stringify(bodyExample)
    .replaceAll(ACCOUNT.id, place.accountId)
    .replaceAll(MAILBOX.id, place.mailboxId)
    .replaceAll(MESSAGE.id, place.messageId);
  return { body: JSON.parse(json) };
}

/** Whether the handler ends, and could reach no server: it is a finite read, or is about an account and names no host. */
export function staysHere({ method, mediaType, path, bodyExample }) {
  if (method === "GET") return mediaType !== "text/event-stream";
  return path.includes("{accountId}") && !/"host"|:\/\//.test(JSON.stringify(bodyExample ?? {}));
}
