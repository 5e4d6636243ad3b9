/** For threads that mail streams through. By V8's default, each would keep 48 MB for new objects. */
export const THREAD_HEAP = { maxYoungGenerationSizeMb: 24 } as const;
