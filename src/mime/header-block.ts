const LF = 0x0a;
const CR = 0x0d;

/** The bytes before the first empty line. */
export function headerBlock(message: Uint8Array): Uint8Array {
  let start = 0;
  while (message[message[start] === CR ? start + 1 : start] !== LF) {
    start = message.indexOf(LF, start) + 1;
    if (start === 0) return message;
  }
  return message.subarray(0, start);
}
