import type { StateReader } from "../state/index.ts";
import type { AccessCalls } from "./contract/access.ts";
import { needing } from "./needing.ts";
import type { Services } from "./services.ts";

export function accessCalls({ tokens, audit }: Services, { read, scan }: StateReader): AccessCalls {
  return {
    authenticate: (token) => tokens.grantOf(token),
    passesMessageGate: read.passesMessageGate,
    recordRequest: (grant, request) => audit.record(grant, request),
    whoami: read.describeGrant,
    mintToken: (grant, token) => tokens.mint(grant, token),
    listTokens: needing("manage", scan.listTokens),
    revokeToken: (grant, id) => tokens.revoke(grant, id),
    replaceAdminToken: (grant) => tokens.replaceAdminToken(grant),
    listAudit: needing("manage", (grant, request) => audit.flush().then(() => scan.listAudit(grant, request))),
  };
}
