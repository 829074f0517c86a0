// Opens reports in the chromium on PATH, or with BROWSER=firefox in its firefox-esr. CHROMIUM and FIREFOX name others.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import playwright from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

// Playwright's own selectors walk the whole document, which in a report of one file holds every page.
export const AT_REST = "main[not(@aria-busy)]/div[contains(@class, 'current') and contains(@class, 'started')]";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 800 };

/** @param {string[]} args More switches for Chromium. */
function launch(args) {
  const which = (/** @type {string} */ name) => execFileSync("which", [name], { encoding: "utf8" }).trim();
  if (process.env.BROWSER !== "firefox") {
    return playwright.chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium"), args });
  }
  // Only this driver works with a Firefox that Playwright has not patched. It loses a page that Back takes from the
  // cache, so there is none.
  const { _bidiFirefox } = /** @type {{_bidiFirefox: import("playwright-core").BrowserType}} */ (Object(playwright));
  return _bidiFirefox.launch({
    executablePath: process.env.FIREFOX ?? which("firefox-esr"),
    firefoxUserPrefs: { "browser.sessionhistory.max_total_viewers": 0 },
  });
}

/**
 * Runs `work` with a new tab, and fails on any console error, dialog, or request that leaves the disk.
 * @param {(page: Page) => Promise<void>} work
 * @param {string[]} args More switches for Chromium.
 * @param {string} [server] The one address that it may ask too.
 */
export async function withPage(work, args = [], server) {
  const browser = await launch(args);
  try {
    const page = await browser.newPage({ viewport: DESKTOP, ...(!server && { offline: true }) });
    page.setDefaultTimeout(Number(process.env.TIMEOUT_MS ?? 120_000));
    /** @type {string[]} */
    const faults = [];
    const isLocal = (/** @type {string} */ url) => /^(file|data|blob):/.test(url) || (server && url.startsWith(server));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("request", (request) => isLocal(request.url()) || faults.push(request.url()));
    page.on("dialog", (dialog) => {
      faults.push(`dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    await work(page).finally(() => faults.forEach((fault) => console.error(fault)));
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

/**
 * Runs `work` on each report that the command line names by its first page. With "http:" before its path, a report
 * comes from a server of the working folder.
 * @param {(page: Page, url: string) => Promise<void>} work
 */
export async function withReports(work) {
  /** @type {Record<string, string>} */
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const content = await readFile(join(".", pathname)).catch(() => null);
    response.writeHead(content ? 200 : 404, { "content-type": types[extname(pathname)] ?? "text/plain" }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
  const urls = process.argv.slice(2).map((path) => (/^http:/.test(path) ? origin + path.slice(5) : fileUrl(path)));
  try {
    await withPage(async (page) => {
      for (const url of urls) await work(page, url);
    }, [], origin);
  } finally {
    server.close();
  }
}

/** @param {string} path */
function fileUrl(path) {
  return pathToFileURL(path).href;
}

/**
 * @param {Page} page
 * @param {string} path
 */
export async function open(page, path) {
  await page.goto(fileUrl(path));
}

/**
 * The elements of the page that is shown, once it has started and come to rest.
 * @param {Page} page
 * @param {string} selector
 */
export function shown(page, selector) {
  return page.locator(`xpath=/html/body/${AT_REST}`).locator(selector);
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export function inMasthead(page, selector) {
  return page.locator("xpath=/html/body/header").locator(selector);
}

/**
 * Follows a link of the navigation bar.
 * @param {Page} page
 * @param {string} name
 */
export async function view(page, name) {
  await inMasthead(page, `nav a:text-is("${name}")`).click();
  await page.waitForFunction((title) => document.title.startsWith(title), name);
  await shown(page, "h1").waitFor();
}
