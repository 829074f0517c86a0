// node audit.mjs PAGE...: each page has no serious axe-core finding, and fits the width of a phone.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { open, shown, withPage } from "./browser.mjs";

const paths = process.argv.slice(2);
/** @type {string[]} */
const faults = [];

/** @param {import("./browser.mjs").Page} page */
async function seriousFindings(page) {
  // axe would fetch the style sheet, which a file: page may not do. Only experimental rules read it.
  const run = "axe.run({ preload: false, resultTypes: ['violations'] })";
  const { violations } = /** @type {axe.AxeResults} */ (await page.evaluate(run));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}: ${nodes[0].failureSummary}`);
}

await withPage(async (page) => {
  for (const path of paths) {
    await open(page, path);
    await shown(page, "h1").waitFor();
    await page.evaluate(axe.source);
    await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));

    for (const [colorScheme, width] of /** @type {const} */ ([["light", 1280], ["dark", 400]])) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      for (const finding of await seriousFindings(page)) faults.push(`${path}, ${colorScheme}: ${finding}`);
      if ((await page.evaluate(() => document.documentElement.scrollWidth)) > width) faults.push(`${path} is too wide`);
    }

    const links = await page.evaluate(() => [...document.querySelectorAll("a")].map((link) => link.href));
    for (const link of new Set(links)) if (!existsSync(fileURLToPath(link))) faults.push(`${path} links to ${link}`);
  }
});
assert.deepEqual(faults, []);
console.log(`${paths.length} pages`);
