// node few_samples.mjs FEW ENOUGH: two reports of save_run() in browser.c, with 9 samples and with 10.
import assert from "node:assert/strict";
import { open, shown, view, withPage } from "./browser.mjs";

/** @typedef {import("./browser.mjs").Page} Page */

/**
 * The names of the frames, once there are any.
 * @param {Page} page
 */
async function frames(page) {
  await shown(page, "[role=treeitem]").first().waitFor();
  return shown(page, "[role=treeitem]").allTextContents();
}

/**
 * How many rows the cost tree starts with.
 * @param {Page} page
 */
async function openRows(page) {
  await view(page, "Cost tree");
  await shown(page, ".started .toggle").first().waitFor();
  return shown(page, ".started tbody tr").count();
}

await withPage(async (page) => {
  const [few, enough] = process.argv.slice(2);

  await open(page, few);
  assert.equal(await openRows(page), 124);
  await view(page, "Flame graph");
  assert.deepEqual(await frames(page), ["MAIN", "main", "busy"]);
  await shown(page, "[value=time]").check();
  assert.deepEqual(await frames(page), ["MAIN", "sampled"]);

  await open(page, enough);
  assert.equal(await openRows(page), 3);
  await view(page, "Flame graph");
  assert.deepEqual(await frames(page), ["MAIN", "sampled"]);
});
