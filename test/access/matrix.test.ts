import { expect, test } from "vitest";
import { addCaveats, decodeMacaroon, mintMacaroon } from "../../dist/model/macaroon.js";
import { apiClient } from "../support/api.ts";
import { ACTIONS, mayTry } from "./oracle.ts";
import { bodyFor, filtersFor, PROBE, pathFor, protectedRoutes, staysHere } from "./requests.ts";
import { sharedWorld } from "./world.ts";

const { daemon, world } = sharedWorld();

const FUTURE = "2999-01-01T00:00:00Z";
const withToken = (token) => apiClient(daemon.url, token);
const encoded = (caveats) => Object.entries(caveats).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);

/** A read runs, and so does a command that must be refused. Any other request only shows whether it is let in. */
async function outcome(api, route, { place, filtered }, expected) {
  const runs = staysHere(route) && (route.method === "GET" || expected !== "allowed");
  const query = { ...(filtered && filtersFor(route, place)), ...(!runs && { [PROBE]: 1 }) };
  const options = { query, ...(runs && bodyFor(route, place)) };
  const { status, body } = await api.request(route.method, pathFor(route, place), options);
  const isLetIn = runs ? status < 400 || status === 404 : body.details?.field === PROBE;
  return isLetIn ? "allowed" : `${status} ${body.code}`;
}

async function expectOnEveryRoute(api, places, expectedOf) {
  const before = await daemon.api.seq();
  const wrong = [];
  for (const route of protectedRoutes) {
    const filterings = Object.keys(filtersFor(route, world.inside)).length > 0 ? [true, false] : [true];
    const attempts = places.flatMap((name) => filterings.map((filtered) => ({ name, place: world[name], filtered })));
    const check = async (attempt) => {
      const expected = expectedOf(route, attempt);
      const actual = await outcome(api, route, attempt, expected);
      const what = `${route.operationId} on ${attempt.name}${attempt.filtered ? "" : " without filters"}`;
      if (actual !== expected) wrong.push(`${what}: ${actual}, not ${expected}`);
    };
    await Promise.all(attempts.map(check));
  }
  expect(wrong).toEqual([]);
  const events = await daemon.api.stream({ mode: "catch-up", afterSeq: before });
  await events.ended;
  expect(events.events().filter(({ topic }) => topic !== "sync.completed")).toEqual([]);
}

function expectCaveatsToHold(api, caveats) {
  const limitsResources = ["accountId", "mailboxId", "messageId", "query"].some((name) => name in caveats);
  return expectOnEveryRoute(api, limitsResources ? ["inside", "beside", "abroad"] : ["inside"], (route, attempt) =>
    mayTry(route, caveats, attempt, world.home.id) ? "allowed" : "403 forbidden",
  );
}

const CAVEATS = {
  "no caveat": () => ({}),
  "no action": () => ({ actions: [] }),
  ...Object.fromEntries(ACTIONS.map((action) => [`only ${action}`, () => ({ actions: [action] })])),
  ...Object.fromEntries(
    ACTIONS.map((action) => [`all but ${action}`, () => ({ actions: ACTIONS.filter((other) => other !== action) })]),
  ),
  "an account": ({ accountId }) => ({ accountId }),
  "a mailbox": ({ mailboxId }) => ({ mailboxId }),
  "a message": ({ messageId }) => ({ messageId }),
  "a query": ({ subject }) => ({ query: subject }),
  "some recipients": () => ({ recipients: ["@example.com", "@example.org"] }),
  "no recipient": () => ({ recipients: [] }),
  "a later expiry": () => ({ expiresAt: FUTURE }),
};

test.each(Object.entries(CAVEATS))("every operation, with a token minted with %s", async (_, caveatsFor) => {
  const caveats = caveatsFor(world.inside);
  await expectCaveatsToHold(await daemon.mint(caveats), caveats);
});

test("every operation, with the admin token", async () => {
  await expectOnEveryRoute(daemon.api, ["inside"], () => "allowed");
});

test("every operation, with a token narrowed offline, which a wider caveat does not widen again", async () => {
  const { accountId, mailboxId } = world.inside;
  const { token } = await daemon.mint({ accountId, actions: ["read", "tag", "move"] });
  const narrowed = addCaveats(token, encoded({ mailboxId, actions: ["read", "tag", "delete"] }));
  const widened = addCaveats(narrowed, encoded({ actions: ACTIONS }));
  await expectCaveatsToHold(withToken(widened), { accountId, mailboxId, actions: ["read", "tag"] });
});

test.each([
  ["an unknown caveat", ['colour = "red"']],
  ["a malformed caveat", ["actions = read"]],
  ["a query that is no search", ['query = "larger:much"']],
])("every operation, with a token that has %s", async (_, caveats) => {
  await expectCaveatsToHold(withToken(addCaveats(daemon.api.token, caveats)), { actions: [] });
});

async function revoked(derive) {
  const parent = await daemon.mint({});
  const token = await derive(parent);
  await daemon.api.delete(`/tokens/${parent.id}`);
  return token;
}

async function tampered(change) {
  const { token } = await daemon.mint({ actions: ["read"] });
  return Buffer.from(change(Buffer.from(token, "base64url").toString("latin1")), "latin1").toString("base64url");
}

test.each(
  Object.entries({
    missing: () => undefined,
    "not a macaroon": () => "letmein",
    expired: () => addCaveats(daemon.api.token, encoded({ expiresAt: "2020-01-01T00:00:00Z" })),
    "expired and then extended": () =>
      addCaveats(daemon.api.token, [...encoded({ expiresAt: "2020-01-01T00:00:00Z" }), `expiresAt = "${FUTURE}"`]),
    revoked: () => revoked(({ token }) => token),
    "narrowed from a revoked one": () => revoked(({ token }) => addCaveats(token, encoded({ actions: ACTIONS }))),
    "minted from a revoked one": () => revoked(async (parent) => (await parent.post("/tokens", { name: "a" })).token),
    "edited in a caveat": () => tampered((bytes) => bytes.replace('"read"', '"send"')),
    "stripped of a caveat": () => tampered((bytes) => bytes.replace(/..actions = \["read"\]./s, "")),
    "signed with another key": () => mintMacaroon(new Uint8Array(32), decodeMacaroon(daemon.api.token).identifier, []),
  }),
)("every operation, with a token that is %s", async (_, tokenOf) => {
  await expectOnEveryRoute(withToken(await tokenOf()), ["inside"], () => "401 unauthorized");
});
