import Type, { type Static } from "typebox";
import { named, strict } from "./schema.ts";

const fields = {
  pollSeconds: Type.Integer({
    minimum: 1,
    maximum: 86_400,
    description: "How often folders without push are checked.",
  }),
  heartbeatSeconds: Type.Integer({
    minimum: 1,
    maximum: 300,
    description: "How often a quiet stream gets a checkpoint.",
  }),
  eventRetentionDays: Type.Integer({ minimum: 1, maximum: 3650, description: "Older events are dropped." }),
  eventRetentionCount: Type.Integer({
    minimum: 1,
    maximum: 100_000_000,
    description: "The most events that are kept.",
  }),
  maxEventLag: Type.Integer({
    minimum: 1,
    maximum: 100_000_000,
    description: "A live reader this many events behind gets a `lagged` gap.",
  }),
};

export const SettingsState = named("SettingsState", "The daemon's settings.", strict(fields));
export type SettingsState = Static<typeof SettingsState>;

export const SettingsChange = named(
  "SettingsChange",
  "The settings to change.",
  Type.Partial(Type.Object(fields), { additionalProperties: false }),
);
