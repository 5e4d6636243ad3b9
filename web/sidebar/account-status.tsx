import type { ReactNode } from "react";
import type { Schemas } from "../../src/client/index.ts";

const STATES = {
  syncing: "Syncing…",
  idle: "",
  throttled: "The server asked for a pause",
  offline: "Server out of reach",
  auth_failed: "Needs sign-in",
  disabled: "Paused",
};

/** Empty while all is well. */
export function statusText({ state, error }: Schemas["AccountState"]["status"]): string {
  return STATES[state] || (error ? "Some mail is missing" : "");
}

/** Nothing, while all is well. */
export function AccountStatus({ account: { status } }: { account: Schemas["AccountState"] }): ReactNode {
  const { state, progress, error } = status;
  if (state === "syncing" && progress) {
    return (
      <label className="account-status">
        Fetched {progress.done.toLocaleString()} of {progress.total.toLocaleString()}
        <progress value={progress.done} max={progress.total} />
      </label>
    );
  }
  const text = statusText(status);
  return (
    text && (
      <p className="account-status" data-tone={error ? "warning" : undefined} title={error?.message}>
        {text}
      </p>
    )
  );
}
