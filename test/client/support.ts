import { expect, onTestFinished } from "vitest";
import { Replica } from "../../dist/client/index.js";
import { clientLink } from "../support/client-link.ts";

/** A live replica on a `clientLink`, closed when the test ends. */
export async function liveReplica({ url, api }, options = {}, token = api.token) {
  const link = clientLink(url, token);
  const replica = new Replica(link.client, options);
  onTestFinished(() => replica.close());
  await expect.poll(() => replica.getSnapshot().status.state).toBe("live");
  return { link, replica };
}

/** Every distinct value that a subscriber would have drawn, in order. */
export function drawn(store, view) {
  const values = [view()];
  store.subscribe(() => {
    const value = view();
    if (JSON.stringify(value) !== JSON.stringify(values.at(-1))) values.push(value);
  });
  return values;
}

/** Subscribes to a list and waits for its first answer. */
export async function watched(list) {
  const unsubscribe = list.subscribe(() => {});
  await expect.poll(() => list.getSnapshot().loading).toBe(false);
  return { list, unsubscribe, subjects: () => list.getSnapshot().items.map(({ subject }) => subject) };
}
