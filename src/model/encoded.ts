/**
 * An answer that became JSON where it was read. For a page of mail, building objects, cloning them to the main thread
 * and serializing them there takes longer than the query.
 */
export type Encoded<Value> = {
  readonly json: Uint8Array;
  /** Its ETag. */
  readonly token?: string;
  /** Never present: it only carries the type. */
  readonly of?: Value;
};

/** `fields` and one more, `name`, whose value is the list of these JSON texts. */
export function encodeWithList<Value, Name extends keyof Value & string>(
  fields: Omit<Value, Name>,
  name: Name,
  elements: readonly string[],
): Encoded<Value> {
  return { json: Buffer.from(joinObjects(JSON.stringify(fields), `{"${name}":[${elements.join(",")}]}`)) };
}

/** Of two JSON objects, neither of them empty. */
export function joinObjects(first: string, second: string): string {
  return `${first.slice(0, -1)},${second.slice(1)}`;
}

export function isEncoded(answer: unknown): answer is Encoded<unknown> {
  return (answer as Partial<Encoded<unknown>> | undefined)?.json instanceof Uint8Array;
}

export function decoded<Value>(answer: Value | Encoded<Value>): Value {
  return isEncoded(answer) ? JSON.parse(new TextDecoder().decode(answer.json)) : answer;
}
