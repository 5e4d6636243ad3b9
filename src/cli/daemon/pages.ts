import { MAX_PAGE_SIZE } from "../../model/limits.ts";

type Paging = { readonly limit: number; readonly cursor: string | undefined };
type Page<Item> = { readonly items: Item[]; readonly nextCursor: string | null };

/** The first `limit` items of a list, a page at a time. */
export async function* pagesOf<Item>(
  limit: number,
  read: (paging: Paging) => Promise<Page<Item>>,
): AsyncGenerator<Item[]> {
  let cursor: string | undefined;
  for (let left = limit; left > 0; ) {
    const { items, nextCursor } = await read({ limit: Math.min(left, MAX_PAGE_SIZE), cursor });
    yield items;
    if (nextCursor === null) return;
    cursor = nextCursor;
    left -= items.length;
  }
}
