import type { DatedMail } from "../test/lab/mail.ts";

export type Settings = {
  readonly messages: number;
  readonly runs: number;
  readonly corpus: (count: number) => Iterable<DatedMail>;
  /** An empty folder, removed when the job ends. */
  readonly scratch: string;
};

export type Table = {
  readonly title: string;
  readonly method: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
};

/** Every file in jobs/ exports one of these as `run`. It throws if a timed answer is wrong. */
export type Job = (settings: Settings) => Promise<Table>;
