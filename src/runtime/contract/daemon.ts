import type { Readable } from "node:stream";
import type { StreamRequest } from "../../model/events.ts";
import type { Grant } from "../../model/grant.ts";
import type { SettingsState } from "../../model/settings.ts";

export type Gauges = {
  readonly seq: number;
  readonly openStreams: number;
  readonly pendingMutations: number;
  readonly accountStates: readonly string[];
};

export type DaemonCalls = {
  getSettings(grant: Grant): Promise<SettingsState>;
  changeSettings(grant: Grant, change: Partial<SettingsState>): Promise<SettingsState>;
  gauges(grant: Grant): Promise<Gauges>;
  openBackup(grant: Grant): Promise<{ size: number; body: Readable }>;
  /** Server-sent events. Destroy the stream to stop them. */
  openEvents(grant: Grant, request: StreamRequest): Promise<Readable>;
};
