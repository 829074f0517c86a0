// node load_times.mjs PAGE...: a benchmark. Prints how long each page takes until its scripts have run and it is
// drawn, by the clock and in processor time of the tab's main thread; the best of three.
import { open, shown, withPage } from "./browser.mjs";

await withPage(async (page) => {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const processorTime = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN;

  // Pages on disk share a process, so from here on its clock runs on from one page to the next.
  await open(page, process.argv[2]);
  for (const path of process.argv.slice(2)) {
    let [elapsed, processor] = [Infinity, Infinity];
    for (let round = 0; round < 3; round++) {
      const before = await processorTime();
      await open(page, path);
      await shown(page, "h1").waitFor();
      await page.waitForFunction(() => !document.querySelector(".current :is(.sortable:not(.started), .frames:empty)"));
      const drawn = await page.evaluate(async () => {
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        return performance.now();
      });
      elapsed = Math.min(elapsed, drawn / 1000);
      processor = Math.min(processor, (await processorTime()) - before);
    }
    console.log(`${elapsed.toFixed(2)} s elapsed, ${processor.toFixed(2)} s of processor: ${path}`);
  }
});
