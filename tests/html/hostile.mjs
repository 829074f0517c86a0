// node hostile.mjs INDEX...: the report of ppt_run_hostile_sample() shows its text, and runs none of it.
import assert from "node:assert/strict";
import { open, shown, view, withPage } from "./browser.mjs";

const HOSTILE = `</script><img src=x onerror=alert(1)>"'\\]]>&amp;;␛[31m`;

/**
 * @param {import("./browser.mjs").Page} page
 * @param {string} selector
 * @param {string} text
 */
async function expectText(page, selector, text) {
  await shown(page, selector).filter({ hasText: text }).first().waitFor();
  assert.equal(await page.locator("img, i, [onclick], main script").count(), 0);
}

await withPage(async (page) => {
  for (const path of process.argv.slice(2)) {
    await open(page, path);
    assert.ok((await page.title()).includes(HOSTILE));
    for (const name of ["Centres", "Call graph", "Cost tree", "Heap"]) {
      await view(page, name);
      await expectText(page, "th", HOSTILE);
    }
    await view(page, "Flame graph");
    await expectText(page, "[role=treeitem]", HOSTILE);
    await view(page, "Runs");
    await expectText(page, "th", '<i>"app\\');

    await page.locator("#search").fill("onerror");
    await page.locator("[role=option]").filter({ hasText: HOSTILE }).waitFor();
    await view(page, "Files");
    await expectText(page, "th", `..<b onclick="x">'&`);
    await shown(page, "tbody a").click();
    await expectText(page, "h1", "/-->index.html#?%41␛.c");
    await expectText(page, ".t-comment", HOSTILE);
    await expectText(page, "small code", "</td></table><script>");
    await shown(page, "[id$=L8] > td:last-child a").click();
    assert.ok((await page.locator("dialog li").textContent())?.startsWith(HOSTILE));
  }
});
