import { serialize } from "node:v8";
import type { Packed } from "../model/records.ts";

export function pack<Value>(value: Value): Packed<Value> {
  return serialize(value).buffer;
}
