// Visits every page that the links of a report lead to, in a folder or in one file.
import { AT_REST, shown } from "./browser.mjs";

/** @typedef {import("./browser.mjs").Page} Page */

/**
 * Goes to an address as if it were typed, and waits until the page has come to rest there.
 * @param {Page} page
 * @param {string} url
 */
export async function visit(page, url) {
  // Firefox tells a page nothing of a move to the address that it already has.
  if ((await page.evaluate(() => location.href)) === url) await page.goto("about:blank");
  const samePage = page.url().split("#")[0] === url.split("#")[0] && url.includes("#");
  if (samePage) await follow(page, () => page.evaluate((address) => location.assign(address), url));
  else await page.goto(url);
  await shown(page, "h1").waitFor();
}

/**
 * Does something that leads to another address, in this document or in another, and waits likewise.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
export async function follow(page, act) {
  await page.evaluate(() => {
    document.body.classList.add("leaving");
    addEventListener("popstate", () => document.body.classList.remove("leaving"), { once: true });
    addEventListener("pageshow", () => document.body.classList.remove("leaving"), { once: true });
  });
  await act();
  await page.locator(`xpath=/html/body[not(@class = 'leaving')]/${AT_REST}`).waitFor();
}

/**
 * Calls `read` on each page, with all the rows of its tables shown.
 * @param {Page} page
 * @param {string} url Of the first.
 * @param {(address: string) => Promise<void>} read
 */
export async function crawl(page, url, read) {
  await visit(page, url);
  const addresses = new Set(await linkedPages(page));
  for (const address of addresses) {
    await visit(page, `${address}${address.includes("#") ? "" : "#"}?rows=100000&rows2=100000`);
    for (const linked of await linkedPages(page)) addresses.add(linked);
    await read(address);
  }
}

/** @param {Page} page */
async function linkedPages(page) {
  const urls = await page.evaluate(() =>
    [...document.links].filter((link) => link.closest("nav, footer, .current")).map(({ href }) => href),
  );
  return pagesOf(page, [...new Set(urls)]);
}

/**
 * The address of the page that each URL is on.
 * @param {Page} page
 * @param {string[]} urls
 */
export function pagesOf(page, urls) {
  return page.evaluate((all) => {
    return all.map((url) => {
      const [file, anchor = ""] = url.split("?")[0].split("#");
      if (!document.querySelector(".page[id]")) return file;
      return `${file}#${document.getElementById(anchor)?.closest(".page")?.id ?? anchor.split("-")[0]}`;
    });
  }, urls);
}
