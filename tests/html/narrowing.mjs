// node narrowing.mjs INDEX [QUERY NARROWED]...: the cost tree of a report, under each query, has the rows of one that
// the same options narrowed on the command line.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { shown, withPage } from "./browser.mjs";

const [whole, ...pairs] = process.argv.slice(2);

await withPage(async (page) => {
  /** @type {(path: string, query: string) => Promise<string[]>} */
  const rows = async (path, query) => {
    await page.goto(`${pathToFileURL(path)}#?all=open&${query}`);
    await shown(page, "h1").waitFor();
    const read = (/** @type {HTMLElement[]} */ all) => all.map((row) => row.style.cssText + row.textContent);
    return (await shown(page, "tbody tr").evaluateAll(read)).sort();
  };
  const unnarrowed = await rows(whole, "");
  assert.ok(pairs.length > 0);
  for (let i = 0; i < pairs.length; i += 2) {
    const expected = await rows(pairs[i + 1], "");
    assert.notDeepEqual(expected, unnarrowed);
    assert.deepEqual(await rows(whole, pairs[i]), expected, pairs[i]);
  }
});
