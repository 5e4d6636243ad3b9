/**
 * For threads that mail streams through. With V8's defaults on a large machine, each would keep 48 MB for new objects,
 * and let garbage grow to four times what is live; below an old generation of 2 GB that factor is under two.
 */
export const THREAD_HEAP = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 2000 } as const;
