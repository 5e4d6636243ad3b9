/** HTTP's Retry-After is a number of seconds or a date (RFC 9110 10.2.3). Anything else gives 0. */
export function retryAfterMs(header: string): number {
  return Math.max(/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now() || 0, 0);
}
