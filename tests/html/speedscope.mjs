// node speedscope.mjs FILE...: loads each file in speedscope, and prints its table of centres as one line of
// JSON: {NAME: [TOTAL, SELF]}. A file of speedscope's own format must first match its schema.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import { open, withPage } from "./browser.mjs";

/** @param {string} name */
function released(name) {
  return createRequire(import.meta.url).resolve(`speedscope/dist/release/${name}`);
}

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

const SOFTWARE_WEBGL = ["--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

await withPage(async (page) => {
  for (const path of process.argv.slice(2)) {
    if (path.endsWith(".speedscope.json")) {
      const ajv = new Ajv({ strict: false });
      assert.ok(ajv.validate(readJson(released("file-format-schema.json")), readJson(path)), ajv.errorsText());
    }
    await open(page, released("index.html"));
    await page.setInputFiles("#file", path);
    await page.locator("text=Sandwich").click();
    await page.locator("table > tr").first().waitFor();
    const rows = await page
      .locator("table > tr")
      .evaluateAll((found) => found.map((row) => [...row.children].map((cell) => cell.textContent?.trim())));
    console.log(JSON.stringify(Object.fromEntries(rows.map(([total, self, name]) => [name, [total, self]]))));
  }
}, SOFTWARE_WEBGL);
