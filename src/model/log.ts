/** What services need of the daemon's logger. Never pass it mail, a search or a secret. */
export type Log = Record<"info" | "warn" | "error", (fields: object, message: string) => void>;
