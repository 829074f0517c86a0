// node journeys.mjs INDEX...: a reader's jobs, each from the first page to its end and back. The report must be of a
// program of some size, with times, the heap, labelled tests, a patch, a baseline and a failed --fail-under-line.
import assert from "node:assert/strict";
import { DESKTOP, PHONE, inMasthead, shown, withReports } from "./browser.mjs";
import { follow, visit } from "./crawl.mjs";

/** @typedef {import("./browser.mjs").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

/** @type {(page: Page, link: Locator) => Promise<void>} */
const click = (page, link) => follow(page, () => link.click());
/** @type {(page: Page, name: string) => Promise<void>} */
const openView = (page, name) => click(page, inMasthead(page, `nav a:text-is("${name}")`));
/** @type {(page: Page) => Promise<void>} */
const back = (page) => follow(page, () => page.evaluate(() => void setTimeout(() => history.back())));
/** @type {(page: Page) => Promise<void>} */
const forward = (page) => follow(page, () => page.evaluate(() => void setTimeout(() => history.forward())));
/** @type {(page: Page) => Promise<void>} */
const reload = (page) => follow(page, () => page.evaluate(() => void setTimeout(() => location.reload())));
/** @type {(locator: Locator) => Promise<string>} */
const textOf = async (locator) => (await locator.first().textContent())?.trim() ?? "";
/** @type {(locator: Locator) => Promise<number>} */
const topOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().top);
/** @type {(locator: Locator) => Promise<number>} From the middle of the screen, in steps that rounding cannot make. */
const positionOf = async (locator) => Math.abs(Math.round(((await topOf(locator)) + 8 - DESKTOP.height / 2) / 8));
/** @type {(page: Page) => Promise<string[]>} */
const rowNames = (page) => shown(page, ".sortable tbody th > a").allTextContents();

/**
 * @param {Page} page
 * @param {string} place As FILE:LINE, and anything after that.
 */
async function expectLine(page, place) {
  const [, file, line] = /^(.*?):(\d+)/.exec(place) ?? [];
  assert.ok((await textOf(shown(page, "h1"))).endsWith(file), `not in ${file}`);
  assert.equal(await textOf(shown(page, "tr.target > th")), line);
  const top = await topOf(shown(page, "tr.target"));
  assert.ok(top > 40 && top < DESKTOP.height, `${place} is ${top} px down`);
}

/**
 * Leaves by `leave`, and expects all that `read` sees to be the same after Back, Forward and Back, and a reload.
 * @param {Page} page
 * @param {() => Promise<unknown>} read
 * @param {() => Promise<void>} leave
 */
async function expectKept(page, read, leave) {
  const before = await read();
  await leave();
  for (const steps of [[back], [forward, back], [reload]]) {
    for (const step of steps) await step(page);
    assert.deepEqual(await read(), before);
  }
}

/** @param {Page} page */
async function findWhereTheTimeGoes(page) {
  const hottest = shown(page, 'section:has(h2:has-text("Hottest centres")) tbody th > a').first();
  const name = await textOf(hottest);
  await click(page, hottest);
  assert.equal(await textOf(shown(page, ".target h2")), name);
  const line = shown(page, ".target .own-lines tbody a").first();
  await line.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await expectKept(page, () => positionOf(line), async () => {
    const place = await textOf(line);
    await click(page, line);
    await expectLine(page, place);
    assert.match(await textOf(shown(page, "tr.target > td:nth-child(4)")), /^\d.*%$/);
  });
}

/** @param {Page} page */
async function sortAndComeBack(page) {
  await openView(page, "Centres");
  const unsorted = await rowNames(page);
  await shown(page, '.flat thead button:text-is("Entries")').click();
  assert.notDeepEqual(await rowNames(page), unsorted);
  const link = shown(page, ".flat tbody th > a").nth(50);
  await link.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const read = async () => [await rowNames(page), await positionOf(link)];
  await expectKept(page, read, () => click(page, link));
}

/** @param {Page} page */
async function zoomToTheSource(page) {
  await openView(page, "Flame graph");
  await shown(page, "[value=bytes]").check();
  const frame = shown(page, "[role=treeitem][aria-level='3']").first();
  const name = (await frame.getAttribute("aria-label"))?.replace(/: [^:]*$/, "") ?? "";
  await frame.click({ position: { x: 5, y: 5 } });
  await shown(page, "[type=search]").fill(`${name} `);
  assert.equal(await textOf(shown(page, "output")), "Marked: 100.0% of the zoom");

  const read = async () => [
    await shown(page, "[name=metric]:checked").inputValue(),
    await shown(page, "[type=search]").inputValue(),
    await shown(page, "[role=treeitem]").evaluateAll((frames) => frames.map((one) => one.ariaLabel + one.className)),
  ];
  assert.match(String((await read())[2]), /B inherited/);
  await expectKept(page, read, async () => {
    const place = (await frame.locator("a").getAttribute("title")) ?? "";
    await frame.hover();
    await click(page, frame.locator("a"));
    await expectLine(page, place);
  });
}

/** @param {Page} page */
async function askWhoCallsIt(page) {
  await click(page, shown(page, 'section:has(h2:has-text("Largest allocators")) tbody th > a').first());
  const name = await textOf(shown(page, ".target h2"));
  const callers = await shown(page, '.target .calls tr:has(td:text-is("caller")) a').allTextContents();
  const bytes = await textOf(shown(page, ".target .self td:last-child"));
  await click(page, shown(page, '.target a:text-is("In the cost tree")'));
  assert.equal(await textOf(shown(page, ".cost-tree tbody td:last-child")), bytes);

  await shown(page, ".narrowing [type=checkbox]").check();
  await shown(page, "text=Collapse all").click();
  await shown(page, ".cost-tree").getByRole("button", { name, exact: true }).first().click();
  const above = await shown(page, "tr[style='--d: 2;'] th > a").allTextContents();
  assert.ok(above.some((caller) => callers.includes(caller)), `${above} do not call ${name}`);
  await shown(page, ".narrowing [type=text]").fill(above[0]);
  await shown(page, ".narrowing [value=hide]").click();
  assert.ok(!(await rowNames(page)).includes(above[0]));

  await expectKept(page, () => rowNames(page), async () => {
    await click(page, shown(page, "h1 a"));
    assert.deepEqual(await shown(page, ".filters button").allTextContents(), [`focus ${name}`, `hide ${above[0]}`]);
  });
}

/**
 * Presses n until the first miss comes round again, and expects every one on the way.
 * @param {Page} page
 */
async function walkTheMisses(page) {
  const walk = await page.evaluate(() => {
    const seen = [];
    for (let i = document.querySelectorAll(".current [data-miss]").length; i >= 0; i--) {
      document.dispatchEvent(new KeyboardEvent("keydown", { key: "n" }));
      seen.push(document.querySelector(".current .tools output")?.textContent ?? "");
    }
    return seen;
  });
  const [first, count] = walk[0].match(/\d+/g)?.map(Number) ?? [];
  assert.ok(count > 1);
  const expected = Array.from({ length: count + 1 }, (_, i) => `Miss ${((first - 1 + i) % count) + 1} of ${count}`);
  assert.deepEqual(walk, expected);

  // A look at the search does not lose the reader's place.
  for (const key of ["/", "Escape", "n"]) await page.keyboard.press(key);
  assert.equal(await textOf(shown(page, ".tools output")), `Miss ${(first % count) + 1} of ${count}`);
}

/** @param {Page} page */
async function mendAFailedGate(page) {
  await shown(page, ".gates summary").first().click();
  const worst = await textOf(shown(page, ".faults a"));
  const more = shown(page, ".faults li:last-child a").first();
  const count = parseInt(await textOf(more)) + (await shown(page, ".faults").first().locator("li").count()) - 1;
  await click(page, more);
  assert.equal(await shown(page, ".target li").count(), count);
  assert.equal(await textOf(shown(page, ".target li")), worst);
  await click(page, shown(page, ".target li a").first());
  await expectLine(page, worst);
  await walkTheMisses(page);
  await back(page);
  await back(page);
  assert.ok(await more.isVisible());
}

/** @param {Page} page */
async function reviewThePatch(page) {
  await openView(page, "Patch");
  await walkTheMisses(page);
  const line = await textOf(shown(page, "tr.target > th"));
  await click(page, shown(page, "tr.target > th a"));
  await expectLine(page, `:${line}`);
}

/** @param {Page} page */
async function findWhoHoldsThePeak(page) {
  await openView(page, "Heap");
  const [owner, caller] = await shown(page, ".peak-stacks tbody tr:first-child a").allTextContents();
  await click(page, shown(page, ".peak-stacks tbody a").nth(1));
  assert.equal(await textOf(shown(page, ".target h2")), caller);
  await back(page);
  const peak = await textOf(shown(page, ".figures b"));
  await click(page, shown(page, "section:has(.peak-stacks) h2 a"));
  assert.ok((await shown(page, "[aria-level='1']").getAttribute("aria-label"))?.startsWith(`MAIN: ${peak} inherited`));
  await shown(page, "[type=search]").fill(owner);
  assert.match(await textOf(shown(page, "output")), /^Marked: [1-9]/);
}

/** @param {Page} page */
async function findWhatGrew(page) {
  await openView(page, "Baseline");
  await shown(page, "[value=bytes]").check();
  const row = shown(page, '.changes tr:has(th > a:text-is("main"))');
  const [change] = (await textOf(row.locator("td:nth-last-child(2)"))).split(" (");
  assert.match(change, /^\+/);
  const frame = shown(page, '[role=treeitem][aria-label^="main:"]');
  assert.ok((await frame.getAttribute("aria-label"))?.startsWith(`main: ${change} inherited`));
  await frame.click();
  const place = await textOf(row.locator("small a"));
  await follow(page, () => page.keyboard.press("s"));
  await expectLine(page, place);
}

/** @param {Page} page */
async function searchForAPlace(page) {
  const search = inMasthead(page, "#search");
  const place = await textOf(shown(page, ".hot-lines tbody th > a"));
  await search.fill("e");
  assert.match(await textOf(inMasthead(page, "#matches [aria-disabled]")), /^The first 50 of \d+ matches/);
  await search.fill(`${place}:7: warning`);
  await inMasthead(page, '#matches [aria-selected=true] small:text-is("line")').waitFor();
  await follow(page, () => page.keyboard.press("Enter"));
  await expectLine(page, place);

  const tests = shown(page, ".code tbody td:nth-child(5) a").first();
  const line = await tests.evaluate((link) => link.closest("tr")?.cells[0].textContent);
  await tests.click();
  assert.match(await textOf(page.locator("dialog h3")), new RegExp(`^Line ${line}: run by`));
  await back(page);
  assert.equal(await search.inputValue(), `${place}:7: warning`);
  await forward(page);
  assert.equal(await page.locator("dialog").count(), 0);
}

/** @param {Page} page */
async function readItOnAPhone(page) {
  await page.setViewportSize(PHONE);
  for (const name of [...(await inMasthead(page, "nav a").allTextContents()).slice(1), "Overview"]) {
    await openView(page, name);
    const cut = await shown(page, ".scroll, .centre:nth-of-type(-n + 3)").evaluateAll((boxes) =>
      boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent?.slice(0, 80)),
    );
    assert.deepEqual(cut, [], `${name} is cut`);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width, `${name} is too wide`);
  }
  await click(page, shown(page, ".hot-lines tbody th > a").first());
  assert.ok(await shown(page, ".tools output").isVisible());
  const time = shown(page, "tr.target > td:nth-child(4)");
  assert.ok(await time.isVisible());
  assert.match(await time.evaluate((cell) => getComputedStyle(cell, "::before").content), /Time/);
  await page.setViewportSize(DESKTOP);
}

const JOURNEYS = [
  findWhereTheTimeGoes, sortAndComeBack, zoomToTheSource, askWhoCallsIt, mendAFailedGate, reviewThePatch,
  findWhoHoldsThePeak, findWhatGrew, searchForAPlace, readItOnAPhone,
];

await withReports(async (page, url) => {
  await visit(page, url);
  for (const journey of JOURNEYS) {
    await journey(page).catch((error) => {
      throw new Error(`${journey.name}, at ${page.url()}`, { cause: error });
    });
    if (!(await page.title()).startsWith("Overview")) await openView(page, "Overview");
  }
  console.log(`${JOURNEYS.length} journeys`);
});
