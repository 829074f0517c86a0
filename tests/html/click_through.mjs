// node click_through.mjs INDEX: uses the report of programs/src as a reader would.
import assert from "node:assert/strict";
import { open, shown, view, withPage } from "./browser.mjs";

/** @typedef {import("./browser.mjs").Page} Page */

/** @param {Page} page */
function rowNames(page) {
  return shown(page, ".started tbody th").evaluateAll((cells) =>
    cells.map((cell) => (cell.querySelector("a") ?? cell).textContent),
  );
}

/**
 * @param {Page} page
 * @param {number} line
 */
function arriveAt(page, line) {
  return shown(page, `tr.target > th a:text-is("${line}")`).waitFor();
}

/** @param {Page} page */
async function files(page) {
  await view(page, "Files");
  assert.deepEqual(await rowNames(page), ["src/", "main.c", "parity/", "parity.c"]);
  await shown(page, 'thead button:text-is("Lines")').dblclick();
  assert.deepEqual(await rowNames(page), ["src/", "parity/", "parity.c", "main.c"]);
  await shown(page, '.toggle[aria-label="parity/"]').press("Enter");
  assert.deepEqual(await rowNames(page), ["src/", "parity/", "main.c"]);
  await shown(page, "text=Expand all").click();
  assert.equal((await rowNames(page)).length, 4);
}

/** @param {Page} page */
async function source(page) {
  await shown(page, 'a:text-is("main.c")').click();
  await shown(page, '[id$=L10] .t-comment:has-text("however loaded")').waitFor();
  assert.equal(await shown(page, "[id$=L41] > td").first().textContent(), "12345");
  assert.equal(await shown(page, "[id$=L41] > td").nth(1).innerText(), "        sum += classify(i % 2);");

  for (const [key, line] of /** @type {const} */ ([["n", 32], ["n", 45], ["n", 46], ["p", 45], ["n", 46], ["n", 32]])) {
    await page.keyboard.press(key);
    await arriveAt(page, line);
  }
  await shown(page, "[id$=L40] > th a").click();
  await arriveAt(page, 40);

  assert.equal(await shown(page, "[id$=L40] .taken").isVisible(), false);
  await shown(page, "text=All branch counts").click();
  assert.equal(await shown(page, "[id$=L40] .taken").innerText(), "i < 12345 true ×12345, false ×1");

  await shown(page, "[id$=L41] > td:last-child a").click();
  assert.deepEqual(await page.locator("dialog li").allTextContents(), ["smoke"]);
  assert.equal(await page.locator("dialog h3").textContent(), "Line 41: run by 1 of 1 test");
  await page.keyboard.press("Escape");
}

/** @param {Page} page */
async function callGraph(page) {
  await shown(page, "[id$=L19] .cost a").click();
  await shown(page, '.target > h2:text-is("hold")').waitFor();
  await shown(page, '.target tr:has-text("callee") a').click();
  await shown(page, '.target > h2:text-is("spin")').waitFor();
  await shown(page, ".target > p a").first().click();
  await arriveAt(page, 11);
}

/** @param {Page} page */
async function search(page) {
  await page.keyboard.press("/");
  await page.keyboard.type("classi");
  await page.locator('[aria-selected=true]:has-text("classify")').waitFor();
  await page.keyboard.press("Enter");
  await arriveAt(page, 17);
  assert.equal(await shown(page, "h1").innerText(), "src/parity/parity.c");

  await page.locator("#search").fill("no such name");
  await page.locator(`#matches :text-is("No match")`).waitFor();
  await page.locator("#search").fill("main.c");
  await page.locator('[role=option]:has(small:text-is("file"))').click();
  await shown(page, 'h1:has-text("main.c")').waitFor();
}

/** @param {Page} page */
async function tree(page) {
  await view(page, "Cost tree");
  await shown(page, 'thead button:text-is("Inherited bytes")').click();
  assert.deepEqual(await rowNames(page), ["MAIN", "main", "hold", "spin", "leak", "even", "odd", "even", "classify"]);
  assert.match(await shown(page, ".folded").innerText(), /^even parity.c:5 ↻ folded\s+2\s/);
  await shown(page, '.toggle[aria-label="even"]').click();
  assert.equal(await shown(page, ".folded").count(), 0);
}

/** @param {Page} page */
async function flame(page) {
  /** @param {string} name */
  const frame = (name) => shown(page, `[role=treeitem][aria-label^="${name}:"]`);
  /** @param {string} name */
  const width = async (name) => (await frame(name).boundingBox())?.width ?? 0;

  await view(page, "Flame graph");
  await frame("spin").waitFor();
  await shown(page, "[value=bytes]").check();
  assert.equal(await frame("spin").count(), 0);
  assert.ok(Math.abs((await width("leak")) / (await width("hold")) - 100 / 12288) < 0.001);
  await frame("leak").click();
  assert.equal(await width("leak"), await width("MAIN"));

  for (const key of ["Escape", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  const detail = await shown(page, ".frame-detail").innerText();
  assert.equal(detail, "hold · 12.0 KiB inherited (99.0%), 12.0 KiB self · main.c:19");
  assert.equal(await frame("leak").count(), 0);

  await shown(page, "text=Reset zoom").click();
  await shown(page, "[value=entries]").check();
  await shown(page, "[type=search]").fill("class ");
  assert.equal(await shown(page, "output").innerText(), "Marked: 99.9%");
}

/** @param {Page} page */
async function theRest(page) {
  await view(page, "Patch");
  await page.keyboard.press("n");
  await arriveAt(page, 45);
  await view(page, "Heap");
  assert.equal(await shown(page, "[open] polygon title").first().textContent(), "hold");

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.locator("#theme").click();
  for (const name of ["Baseline", "Runs", "Centres", "Overview"]) await view(page, name);
  assert.notEqual(await background(), light);
}

await withPage(async (page) => {
  await open(page, process.argv[2]);
  for (const step of [files, source, callGraph, search, tree, flame, theRest]) await step(page);
});
