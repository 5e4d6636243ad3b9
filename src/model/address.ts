import Type, { type Static } from "typebox";
import { named, nullable, strict } from "./schema.ts";

export const Address = named(
  "Address",
  "A mail address with its display name.",
  strict({ name: nullable(Type.String()), email: Type.String() }),
);
export type Address = Static<typeof Address>;
