import { Webhook } from "standardwebhooks";
import type { Network } from "../accounts/network.ts";
import { retryAfterMs } from "../model/retry-after.ts";

export type Post = { readonly url: string; readonly secret: string; readonly id: string; readonly body: string };

export type Refusal = { readonly status: number | null; readonly message: string; readonly retryAfterMs: number };

const TIMEOUT_SECONDS = 15;

/** One attempt, signed as Standard Webhooks specifies. Null means that the receiver took it. */
export async function post(
  network: Network,
  { url, secret, id, body }: Post,
  stop: AbortSignal,
): Promise<Refusal | null> {
  const now = new Date();
  const attempt = new AbortController();
  const abort = (): void => attempt.abort();
  const timer = setTimeout(abort, TIMEOUT_SECONDS * 1000);
  stop.addEventListener("abort", abort);
  try {
    const response = await network.fetch(url, {
      method: "POST",
      body,
      redirect: "manual",
      signal: attempt.signal,
      headers: {
        "content-type": "application/json",
        "user-agent": "letterd",
        "webhook-id": id,
        "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
        "webhook-signature": new Webhook(secret).sign(id, now, body),
      },
    });
    await response.body?.cancel().catch(() => {});
    return response.ok ? null : refusalOf(response);
  } catch (error) {
    const message = attempt.signal.aborted
      ? `The receiver did not answer within ${TIMEOUT_SECONDS} seconds.`
      : `The receiver cannot be reached (${codeOf(error)}).`;
    return { status: null, message, retryAfterMs: 0 };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", abort);
  }
}

function refusalOf({ status, headers }: Response): Refusal {
  const advice = status >= 300 && status < 400 ? " Redirects are not followed: give the final URL." : "";
  const retryAfter = headers.get("retry-after") ?? "";
  return { status, message: `The receiver answered ${status}.${advice}`, retryAfterMs: retryAfterMs(retryAfter) };
}

/** The code alone, since an error's text may quote a URL that holds a secret. */
function codeOf(error: unknown): string {
  const { code, cause } = error as { code?: string; cause?: { code?: string } };
  return cause?.code ?? code ?? "no connection";
}
