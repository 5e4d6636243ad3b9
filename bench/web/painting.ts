import type { Page } from "playwright-core";

/**
 * Milliseconds from the input that `act` makes until the end of the first frame in which `isDone`, an expression for
 * the page, is true.
 */
export async function timeToPaint(page: Page, act: () => Promise<unknown>, isDone: string): Promise<number> {
  await page.evaluate(`void (window.painted = new Promise((resolve, reject) => {
    const listening = new AbortController();
    const start = ({ timeStamp }) => {
      listening.abort();
      const check = () => {
        // A message that is posted during a frame is handled once that frame has been painted.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - timeStamp);
        if (${isDone}) port2.postMessage(null);
        else if (performance.now() - timeStamp > 30000) reject(new Error(${JSON.stringify(`Never true: ${isDone}`)}));
        else requestAnimationFrame(check);
      };
      requestAnimationFrame(check);
    };
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, start, { capture: true, signal: listening.signal });
  }))`);
  await act();
  return page.evaluate("window.painted");
}

export type Footprint = { readonly rows: number; readonly heapBytes: number; readonly nodes: number };

/** Scrolls the open list to its end, and says what the page holds after each part of the way. */
export async function scrollThrough(page: Page, total: number, parts: number): Promise<Footprint[]> {
  const devTools = await page.context().newCDPSession(page);
  const footprints: Footprint[] = [];
  for (let part = 1; part <= parts; part++) {
    const rows = Math.round((total * part) / parts);
    await page.evaluate(`(async () => {
      const list = document.querySelector(".list-scroller");
      const rowHeight = list.querySelector(".row").offsetHeight;
      for (let movedAt = performance.now(); list.scrollTop + list.clientHeight < ${rows} * rowHeight - 1; ) {
        const before = list.scrollTop;
        list.scrollTop += 50 * rowHeight;
        if (list.scrollTop > before) movedAt = performance.now();
        else if (performance.now() - movedAt > 30000) throw new Error("The list ends at row " + before / rowHeight);
        await new Promise(requestAnimationFrame);
      }
    })()`);
    await devTools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await devTools.send("Runtime.getHeapUsage");
    const { nodes } = await devTools.send("Memory.getDOMCounters");
    footprints.push({ rows, heapBytes: usedSize + backingStorageSize, nodes });
  }
  return footprints;
}
