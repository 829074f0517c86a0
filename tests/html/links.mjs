// node links.mjs INDEX...: every link of a report, and every address that its search and its trees hold, lands on
// what it names. Those of each kind are also opened, to see that their target comes to rest on the screen.
import assert from "node:assert/strict";
import { shown, withReports } from "./browser.mjs";
import { crawl, pagesOf, visit } from "./crawl.mjs";

/** @typedef {import("./browser.mjs").Page} Page */
/** @typedef {{url: string, text: string, kind: string, line?: string}} Link */
/** @typedef {{kind: "line" | "centre" | "tests" | "section", name: string, entries?: string}} Anchor */
/** @typedef {{title: string, heading: string, isSource: boolean, anchors: Record<string, Anchor>}} Contents */

const OPENED_OF_A_KIND = Number(process.env.OPENED_OF_A_KIND ?? 3);

/** In the browser. */
function readLinks() {
  const links = [...document.links].filter((link) => link.closest("nav, footer, .current"));
  return links.map((link) => ({
    url: link.href,
    text: link.textContent || link.title,
    kind: link.closest("nav") ? "nav" : (link.closest("[class]:not(a, tr, td)")?.className ?? ""),
    line: link.closest(".functions tr")?.children[1].textContent ?? undefined,
  }));
}

/** In the browser. */
function readContents() {
  /** @type {Record<string, Anchor>} */
  const anchors = {};
  for (const element of document.querySelectorAll(".current [id]")) {
    const text = (/** @type {string} */ selector) => element.querySelector(selector)?.textContent?.trim() ?? "";
    if (element.matches("tr")) anchors[element.id] = { kind: "line", name: text("th") };
    else if (element.matches(".test-sets > *")) anchors[element.id] = { kind: "tests", name: text("h3") };
    else if (!element.matches(".centre")) anchors[element.id] = { kind: "section", name: text("h2") };
    else anchors[element.id] = { kind: "centre", name: text("h2"), entries: text(".self > th + td") };
  }
  const isSource = Boolean(document.querySelector(".current .code:not(.excerpts)"));
  const heading = document.querySelector(".current h1")?.textContent ?? "";
  return { title: document.title, heading, isSource, anchors };
}

/** In the browser, at the top of the report. */
async function readDataLinks() {
  const { loadData, lineAddress } = /** @type {any} */ (window);
  const [search, tree] = await Promise.all(["profplugSearch", "profplugTree"].map((name) => loadData(name)));
  const named = [];
  for (const file of search.files) {
    named.push([file.path, file.address]);
    for (const [, line] of file.functions) named.push([`${file.path}:${line}`, lineAddress(search, file, line)]);
  }
  named.push(...search.centres);
  for (const [, name, , address, place, source] of tree.centres) named.push([name, address], [place, source]);
  return named
    .filter(([, address]) => address)
    .map(([text, address]) => ({ url: new URL(address, location.href).href, text, kind: "data" }));
}

/**
 * Whether a link's own words describe where it lands.
 * @param {Link} link
 * @param {Contents} contents
 * @param {Anchor | undefined} anchor
 */
function namesItsTarget({ text, kind, line }, { title, heading, isSource, anchors }, anchor) {
  const [, path = text, number = text] = /([^\s(]+):(\d+)/.exec(text) ?? [];
  const namesTheFile = (/** @type {string} */ name) => `/${heading}`.endsWith(`/${name}`);
  if (anchor?.kind === "centre") return text === anchor.name || /^(\d+) entr/.exec(text)?.[1] === anchor.entries;
  if (anchor?.kind === "tests") return anchor.name.startsWith(`Run by ${text} of`);
  if (anchor?.kind === "line") return anchor.name === (line ?? number) && (path === text || namesTheFile(path));
  if (anchor) return anchor.name !== "";
  if (kind === "nav") return title.startsWith(`${text} ·`);
  if (kind === "parts") return isSource ? Object.values(anchors)[0].name === text : title.startsWith("Call graph");
  return !isSource || namesTheFile(text.split(": ")[0]);
}

/**
 * @param {Page} page
 * @param {Link} link
 * @param {Anchor} anchor
 */
async function expectInSight(page, link, anchor) {
  await visit(page, link.url);
  const target = shown(page, ".target");
  const { top, atEnd, covered } = await target.evaluate((element) => {
    const box = element.getBoundingClientRect();
    return {
      top: box.top,
      atEnd: scrollY + innerHeight >= document.documentElement.scrollHeight - 2,
      covered: !element.contains(document.elementFromPoint(box.left + 40, box.top + Math.min(box.height / 2, 30))),
    };
  });
  assert.ok(!covered, `${link.url} is out of sight, ${top} px down`);
  assert.ok(anchor.kind === "line" || atEnd || Math.abs(top) < 2, `${link.url} lands ${top} px from its entry`);
}

await withReports(async (page, url) => {
  /** @type {Map<string, Contents>} */
  const pages = new Map();
  await visit(page, url);
  /** @type {Link[]} */
  let links = await page.evaluate(readDataLinks);
  await crawl(page, url, async (address) => {
    pages.set(address, await page.evaluate(readContents));
    links = links.concat(await page.evaluate(readLinks));
  });

  /** @type {Map<string, [Link, Anchor][]>} */
  const kinds = new Map();
  const addresses = await pagesOf(page, links.map((link) => link.url));
  const astray = links.filter((link, i) => {
    const contents = pages.get(addresses[i]);
    const bare = link.url.split("?")[0].replace(/#$/, "");
    const anchor = contents?.anchors[bare.split("#")[1]];
    if (anchor && anchor.kind !== "tests") {
      const kind = `${link.kind} ${anchor.kind}`;
      (kinds.get(kind) ?? kinds.set(kind, []).get(kind))?.push([link, anchor]);
    }
    return !contents || (!anchor && bare !== addresses[i]) || !namesItsTarget(link, contents, anchor);
  });
  assert.deepEqual(astray.slice(0, 10), []);

  let opened = 0;
  for (const all of kinds.values()) {
    const step = Math.ceil(all.length / OPENED_OF_A_KIND);
    for (let i = all.length - 1; i >= 0; i -= step, opened++) await expectInSight(page, ...all[i]);
  }
  assert.ok(opened > 0);
  console.log(`${links.length} links on ${pages.size} pages land where they say; ${opened} were opened`);
});
