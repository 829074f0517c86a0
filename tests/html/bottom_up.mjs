// node bottom_up.mjs REPORT: the bottom-up report of browser.c, in which leaf is entered by left and by right.
import assert from "node:assert/strict";
import { open, shown, view, withPage } from "./browser.mjs";

await withPage(async (page) => {
  await open(page, process.argv[2]);
  await view(page, "Cost tree");
  await shown(page, ".started .toggle").first().waitFor();
  const rows = shown(page, ".started tbody tr");
  assert.deepEqual(await rows.locator("th > a").allTextContents(), ["MAIN", "leaf", "left", "right", "left", "right"]);
  assert.deepEqual(await rows.nth(1).locator("td").allTextContents(), ["8", "400 ms", "100.0%", "8 B"]);
  assert.deepEqual(await rows.nth(2).locator("td").allTextContents(), ["5", "300 ms", "75.0%", "8 B"]);

  await view(page, "Flame graph");
  await shown(page, "[role=treeitem]").first().waitFor();
  assert.deepEqual(await shown(page, "[role=treeitem]").allTextContents(), ["MAIN", "leaf", "left", "right"]);
});
