// Who may do what, stated apart from the authorization map so that each checks the other. It goes by a route's method,
// path and parameters. A route that no line here allows is denied to every token with a resource caveat.

export const ACTIONS = ["read", "tag", "move", "delete", "draft", "send", "manage"];

const ACTIONS_BY_ROUTE = [
  [/^GET \/whoami$/, null],
  [/^\w+ \/(settings|tokens|audit|metrics|discover|oauth|rules|webhooks|backup)\b/, ["manage"]],
  [/^GET A\/settings$/, ["manage"]],
  [/^GET A\/identities$/, ["read", "draft", "send"]],
  [/^\w+ A\/mutations\b/, ["tag", "move", "delete", "draft", "send", "manage"]],
  [/^POST (M|A\/bulk)\/keywords$/, ["tag"]],
  [/^POST (M|A\/bulk)\/(move|mailboxes)$/, ["move"]],
  [/^POST (M|A\/bulk)\/destroy$/, ["delete"]],
  [/^(POST|PUT|DELETE) A\/drafts\b/, ["draft"]],
  [/^POST (A\/send|M\/unsubscribe)$/, ["send"]],
  [/^GET (\/accounts$|A$|A\/(mailboxes|messages)$|M\b)/, ["read"]],
  [/^GET \/(search|tags|addresses|conversations|smart-mailboxes|events)\b|^POST \/read$/, ["read"]],
  [/^\w+ (\/accounts$|A$|A\/(verify|sync|mailboxes|identities)\b|\/smart-mailboxes\b)/, ["manage"]],
];

/** These show mail, so their handlers ask for `read` as well. */
const SHOWS_MAIL = /^GET \/rules\/\{id\}\/matches$/;

/** A backup holds all mail and every token's record, so no token that was minted or narrowed may take one. */
const ADMIN_ONLY = /^GET \/backup$/;
/** These are about the token itself, or authorize each of their parts. */
const ABOUT_THE_TOKEN = /^\w+ \/(whoami|read|tokens|tokens\/\{id\})$/;
/** What a token that is limited to some mail still needs in order to triage and reply. */
const BESIDE_THE_MAIL = /^GET (\/accounts|A|A\/mailboxes|A\/identities)$|^\w+ A\/(mutations|drafts|send)\b/;
const NAMES_A_MESSAGE = /^\w+ (M|A\/bulk)\b/;
const NARROWED_BY_QUERY = /^GET (A\/messages|\/search|\/tags)$/;

function shapeOf({ method, path }) {
  return `${method} ${path.replace("/accounts/{accountId}", "A").replace("A/messages/{messageId}", "M")}`;
}

/** Any one of them will do, and null needs none. A route of a new kind is held to what it declares. */
function actionsFor(route) {
  const known = ACTIONS_BY_ROUTE.find(([pattern]) => pattern.test(shapeOf(route)));
  return known ? known[1] : [route.access.action].flat();
}

function meets(route, caveat, value, { place, filtered }) {
  const shape = shapeOf(route);
  if (ABOUT_THE_TOKEN.test(shape)) return true;
  const isInScope = caveat === "query" ? place.subject === value : place[caveat] === value;
  const isFiltered = filtered && caveat in (route.query ?? {}) && isInScope;
  if (caveat === "accountId") return /^\w+ (A|M|\/conversations\/\{id\})(\/|$)/.test(shape) ? isInScope : isFiltered;
  if (shape.includes("/conversations")) return false;
  if (BESIDE_THE_MAIL.test(shape)) return true;
  if (NAMES_A_MESSAGE.test(shape) || route.path.includes(`{${caveat}}`)) return isInScope;
  return caveat === "query" ? NARROWED_BY_QUERY.test(shape) : isFiltered;
}

/** Whether a token may try the route on `place`. A `query` caveat here is a subject, and `home` holds its mail. */
export function mayTry(route, { actions = ACTIONS, ...caveats }, attempt, home) {
  if (!(actionsFor(route)?.some((action) => actions.includes(action)) ?? true)) return false;
  if (SHOWS_MAIL.test(shapeOf(route)) && !actions.includes("read")) return false;
  if (ADMIN_ONLY.test(shapeOf(route))) return false;
  const impliesAccount = caveats.mailboxId ?? caveats.messageId;
  if (impliesAccount && route.path.includes("{accountId}") && attempt.place.accountId !== home) return false;
  if (caveats.recipients?.length === 0 && shapeOf(route) === "POST A/send") return false;
  return ["accountId", "mailboxId", "messageId", "query"].every(
    (caveat) => caveats[caveat] === undefined || meets(route, caveat, caveats[caveat], attempt),
  );
}
