import { encodeCaveats } from "../model/caveats.ts";
import { addCaveats } from "../model/macaroon.ts";
import type { Schemas } from "./http.ts";

/** A token that can do no more than both `token` and the caveats allow. It asks nothing of the daemon. */
export function narrowToken(token: string, caveats: Omit<Schemas["NewToken"], "name">): string {
  return addCaveats(token.trim(), encodeCaveats(caveats));
}
