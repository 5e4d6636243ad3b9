import { type Action, type Grant, requireAction } from "../model/grant.ts";

/** For a call whose service does not itself check the action. */
export function needing<Args extends unknown[], Result>(
  action: Action,
  call: (grant: Grant, ...args: Args) => Promise<Result>,
): (grant: Grant, ...args: Args) => Promise<Result> {
  return async (grant, ...args) => {
    requireAction(grant, action);
    return call(grant, ...args);
  };
}
