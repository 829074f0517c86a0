// Opens reports in the Chromium on PATH, or the one that CHROMIUM names.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Runs `work` with a new tab, and fails on any console error, dialog, or request that leaves the disk.
 * @param {(page: Page) => Promise<void>} work
 * @param {string[]} args More switches for Chromium.
 */
export async function withPage(work, args = []) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true });
    page.setDefaultTimeout(120_000);
    /** @type {string[]} */
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
    page.on("dialog", (dialog) => {
      faults.push(`dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    await work(page);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

/**
 * @param {Page} page
 * @param {string} path
 */
export async function open(page, path) {
  await page.goto(pathToFileURL(path).href);
}

/**
 * The elements of the page that is shown, once it has started.
 * @param {Page} page
 * @param {string} selector
 */
export function shown(page, selector) {
  return page.locator(".page.current.started").locator(selector);
}

/**
 * Follows a link of the navigation bar.
 * @param {Page} page
 * @param {string} name
 */
export async function view(page, name) {
  await page.locator(`nav a:text-is("${name}")`).click();
  await page.waitForFunction((title) => document.title.startsWith(title), name);
  await shown(page, "h1").waitFor();
}
