import { ApiError } from "../../model/errors.ts";
import { type Http, notJmapError, PROMPT_MS, readJson } from "./http.ts";

export const CORE = "urn:ietf:params:jmap:core";
export const MAIL = "urn:ietf:params:jmap:mail";
export const SUBMISSION = "urn:ietf:params:jmap:submission";

/** The values that RFC 8620 section 2 suggests as the least, for a server that states no usable one. */
const SUGGESTED_LIMITS = {
  maxSizeUpload: 50_000_000,
  maxConcurrentUpload: 4,
  maxSizeRequest: 10_000_000,
  maxConcurrentRequests: 4,
  maxCallsInRequest: 16,
  maxObjectsInGet: 500,
  maxObjectsInSet: 500,
};
type Limits = Readonly<typeof SUGGESTED_LIMITS>;

type Resource = {
  readonly capabilities?: { readonly [CORE]?: Partial<Limits> };
  readonly accounts?: Readonly<Record<string, { readonly accountCapabilities?: object }>>;
  readonly primaryAccounts?: Readonly<Record<string, string>>;
  readonly apiUrl?: string;
  readonly downloadUrl?: string;
  readonly uploadUrl?: string;
  readonly eventSourceUrl?: string;
  readonly state?: string;
};

export type Session = {
  readonly accountId: string;
  readonly state: string | undefined;
  readonly limits: Limits;
  readonly canSubmit: boolean;
  readonly hasPush: boolean;
  url(name: keyof Resource & `${string}Url`, variables?: Readonly<Record<string, string>>): URL;
};

/** RFC 8620 section 2. */
export async function openSession(http: Http, sessionUrl: string): Promise<Session> {
  const reply = await http.open(new URL(sessionUrl), { silenceMs: PROMPT_MS });
  const resource = await readJson<Resource | null>(reply);
  const stated = resource?.capabilities?.[CORE];
  if (!stated || !resource.apiUrl || !resource.downloadUrl || !resource.uploadUrl) throw notJmapError(reply.url);
  const accountId = resource.primaryAccounts?.[MAIL];
  if (accountId === undefined)
    throw new ApiError("provider_auth_failed", "These credentials give no access to mail. Check the token's scope.");
  const limits = { ...SUGGESTED_LIMITS };
  for (const name of Object.keys(limits) as (keyof Limits)[]) {
    const limit = stated[name] ?? 0;
    if (limit >= 1) limits[name] = limit;
  }
  const url: Session["url"] = (name, variables = {}) => {
    const values: Record<string, string> = { accountId, ...variables };
    // Level 1 templates (RFC 6570). Cyrus gives them relative to the session.
    const filled = (resource[name] ?? "").replace(/\{(\w+)\}/g, (_: string, variable: string) =>
      encodeURIComponent(values[variable] ?? ""),
    );
    if (!URL.canParse(filled, reply.url.href)) throw notJmapError(reply.url);
    return new URL(filled, reply.url);
  };
  // Now, while someone is setting the account up, and not at the first attachment.
  for (const name of ["apiUrl", "downloadUrl", "uploadUrl"] as const) http.requireTrusted(url(name));
  return {
    accountId,
    limits,
    url,
    state: resource.state,
    canSubmit: SUBMISSION in (resource.accounts?.[accountId]?.accountCapabilities ?? {}),
    hasPush: Boolean(resource.eventSourceUrl),
  };
}
