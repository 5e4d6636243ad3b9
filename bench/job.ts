import type { DatedMail } from "../test/lab/mail.ts";

export type Settings = {
  readonly messages: number;
  readonly runs: number;
  readonly minutes: number;
  readonly corpus: (count: number) => Iterable<DatedMail>;
  /** An empty folder, removed when the job ends. */
  readonly scratch: string;
  /** False to leave out other programs where they are optional. */
  readonly peers: boolean;
  /** A folder for what is slow to prepare, so that the next run finds it there. It belongs to this corpus and size. */
  readonly kept?: string;
};

export type Table = {
  readonly title: string;
  readonly method: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
};

/** Every file in jobs/ exports one of these as `run`. It throws if a timed answer is wrong. */
export type Job = (settings: Settings) => Promise<Table | Table[]>;
