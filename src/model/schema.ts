import Type, { type TNull, type TObject, type TProperties, type TSchema, type TString, type TUnion } from "typebox";

/** An object that refuses unknown fields. */
export function strict<Properties extends TProperties>(properties: Properties): TObject<Properties> {
  return Type.Object(properties, { additionalProperties: false });
}

export function nullable<Schema extends TSchema>(schema: Schema): TUnion<[Schema, TNull]> {
  return Type.Union([schema, Type.Null()]);
}

export function described<Schema extends TSchema>(description: string, schema: Schema): Schema {
  return Type.With(schema, { description }) as TSchema as Schema;
}

/** The generated documents list each schema that has a title once, under that name. */
export function named<Schema extends TSchema>(title: string, description: string, schema: Schema): Schema {
  return Type.With(schema, { title, description }) as TSchema as Schema;
}

export const Id: TString = Type.String({ minLength: 1, maxLength: 128 });
export const Instant: TString = Type.String({ format: "date-time" });
export const Seq = Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER });
/** One line of text with something visible in it. */
export const Name: TString = Type.String({ maxLength: 255, pattern: "^(?=.*\\S)[^\\p{Cc}\\p{Cs}]+$" });
