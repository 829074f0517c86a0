// node figures.mjs INDEX...: a figure that stands in several places of a report is the same in all of them, and the
// rows of a centre add up to it. The report must have times, bytes, the heap, coverage, a patch and a baseline.
import assert from "node:assert/strict";
import { inMasthead, shown, withReports } from "./browser.mjs";
import { crawl, visit } from "./crawl.mjs";

/** @typedef {[subject: string, figure: string, value: string, where: string]} Fact */

/** Each of these must be found in two places. */
const FIGURES = [
  "entries", "self", "self ns", "self share", "inherited", "inherited share", "self bytes", "inherited bytes", "blocks",
  "Lines", "Branches", "Functions", "Lines count", "Branches count", "Functions count", "time share", "line time",
  "line share", "line bytes", "Patch", "Time", "Allocated", "Peak", "Leaked", "elapsed",
];

/**
 * In the browser. A centre is known by the anchor of its entry in the call graph, and a file by its page.
 * @returns {Fact[]}
 */
function readFacts() {
  /** @type {Fact[]} */
  const facts = [];
  const page = /** @type {HTMLElement} */ (document.querySelector(".current"));
  const all = (/** @type {string} */ selector, from = page) =>
    /** @type {HTMLElement[]} */ ([...from.querySelectorAll(selector)]);
  /** @type {(element: Element | null | undefined) => string} */
  const text = (element) => element?.textContent?.trim().replace(/^~/, "") ?? "";
  /** @type {(link: Element | null) => string} */
  const subjectOf = (link) => /[^/#]*#L\d+$|[^/#]*$/.exec(Object(link).href ?? "")?.[0] ?? "";
  /** @type {(where: string, subject: string, figures: Record<string, string | undefined>) => void} */
  const add = (where, subject, figures) => {
    for (const [figure, value] of Object.entries(figures)) {
      if (subject && value && value !== "–") facts.push([subject, figure, value, `${document.title}: ${where}`]);
    }
  };
  /** @type {(selector: string, figures: Record<string, string>, name?: (row: HTMLElement) => string) => void} */
  const table = (selector, figures, name = (row) => subjectOf(row.querySelector("th > a"))) => {
    for (const row of all(selector)) {
      // A heading that recurs is numbered, as in "Now 2".
      const headings = [...(row.closest("table")?.rows[0].cells ?? [])].map(text);
      headings.forEach((heading, i) => {
        const count = headings.slice(0, i + 1).filter((other) => other === heading).length;
        const figure = figures[count > 1 ? `${heading} ${count}` : heading];
        if (figure) add(selector, name(row), { [figure]: text(row.children[i]) });
      });
    }
  };
  const exact = (/** @type {Element | null} */ cell) => Number(cell?.getAttribute("data-v") ?? 0);

  const costs = {
    Entries: "entries", Self: "self", "Self share": "self share", Inherited: "inherited", Blocks: "blocks",
    "Inherited share": "inherited share", "Self bytes": "self bytes", "Inherited bytes": "inherited bytes",
  };
  const ratios = {
    Lines: "Lines", Branches: "Branches", Functions: "Functions", Run: "Lines count", Taken: "Branches count",
    Called: "Functions count", Time: "time share",
  };
  const total = () => "total";
  table(".top-centres tbody tr", costs);
  table(".flat tbody tr", costs);
  table(".calls .self", { ...costs, Calls: "entries" }, (row) => row.closest(".centre")?.id ?? "");
  table(".changes tbody tr", { ...costs, Now: "entries", "Now 2": "self", "Now 3": "self bytes" });
  table(".changes .total", { "Now 2": "Time", "Now 3": "Allocated" }, total);
  table(".least-covered tbody tr", ratios);
  table(".files tbody tr", ratios);
  table(".files tfoot tr", { ...ratios, Time: "" }, total);
  table(".history tbody tr:first-child", ratios, total);
  const now = { Now: "Lines", "Now 2": "Branches", "Now 3": "Functions" };
  table(".coverage-changes tbody tr", now);
  table(".coverage-changes .total", now, total);
  table(".hot-lines tbody tr", { Time: "line time", Share: "line share" });
  table(".allocating-lines tbody tr", { Bytes: "line bytes" }, (row) => all("a", row).map(subjectOf).join());
  table(".runs tbody tr", { Elapsed: "elapsed" }, (row) => `run ${/** @type {HTMLTableRowElement} */ (row).rowIndex}`);

  for (const centre of all(".centre")) {
    const [, inherited, self] = /(\S+) of all time \(self (\S+)\)/.exec(text(centre.querySelector("p"))) ?? [];
    const lines = all(".own-lines tbody th + td", centre);
    add("description", centre.id, { "inherited share": inherited, "self share": self });
    add("row", centre.id, { "self ns": String(exact(centre.querySelector(".self > :nth-child(4)"))) });
    const sum = lines.reduce((before, cell) => before + exact(cell), 0);
    if (lines.length > 0) add("lines", centre.id, { "self ns": String(sum) });
  }
  for (const link of all(".code .cost a")) {
    const remark = text(link.parentElement);
    const [, inherited, self] = /· (\S+ \S+) inherited \(self (.*?)\)/.exec(remark) ?? [];
    const bytes = /· (\S+ \S*B) inherited$/.exec(remark)?.[1];
    add("remark", subjectOf(link), { entries: text(link).split(" ")[0], inherited, self, "inherited bytes": bytes });
  }

  const isSource = page.querySelector(".code:not(.excerpts)");
  const file = page.id || (location.pathname.split("/").pop() ?? "");
  for (const cell of all(".code[style*=Time]:not(.excerpts) tbody td:nth-child(4)")) {
    const row = cell.parentElement?.id ?? "";
    if (!text(cell).startsWith("Σ")) add("gutter", page.id ? row : `${file}#${row}`, { "line share": text(cell) });
  }
  for (const figure of all(".figures > div")) {
    /** @type {Record<string, string>} */
    const aliases = { "Peak heap": "Peak", "Changed lines": "Patch", Time: isSource ? "time share" : "Time" };
    const name = aliases[text(figure.firstElementChild)] ?? text(figure.firstElementChild);
    add("headline", isSource ? file : "total", {
      [name]: text(figure.querySelector("b")),
      [`${name} count`]: text(figure.querySelector(".bar")),
      ...(name === "Peak" && { Leaked: /leaked: (.*)/.exec(text(figure))?.[1] }),
    });
  }

  // The trees are read whole, or else turned over, where the top level has each centre's own cost.
  if (location.hash.includes("turned=1")) {
    table(".cost-tree tbody tr[style='--d: 1;']", costs);
    for (const frame of all("[aria-level='2']")) {
      const [, name, self, share] = /^(.*): (.*) \((.*)\)$/.exec(frame.ariaLabel ?? "") ?? [];
      const centres = /** @type {string[][]} */ (Object(window).profplugTree.centres);
      const address = centres.find((centre) => centre[1] === name)?.[3] ?? "#";
      add("frame", address.split("#")[1], { self, "self share": share });
    }
  } else if (location.hash.includes("all=open")) {
    /** @type {Map<string, number[]>} */
    const sums = new Map();
    for (const row of all(".cost-tree tbody tr")) {
      const centre = subjectOf(row.querySelector("th > a"));
      sums.set(centre, [1, 2].map((i) => exact(row.children[i]) + (sums.get(centre)?.[i - 1] ?? 0)));
    }
    for (const [centre, [entries, self]] of sums) add("sum", centre, { entries: `${entries}`, "self ns": `${self}` });
  }
  return facts;
}

await withReports(async (page, url) => {
  /** @type {Fact[]} */
  let facts = [];
  const read = async () => void (facts = facts.concat(await page.evaluate(readFacts)));
  await crawl(page, url, read);
  for (const [name, query] of [
    ["Cost tree", "turned=1&all=close&rows=100000"],
    ["Flame graph", "turned=1&metric=time"],
    ["Cost tree", "all=open&rows=100000"],
  ]) {
    const address = await inMasthead(page, `nav a:text-is("${name}")`).evaluate((link) => Object(link).href);
    await visit(page, `${address}${address.includes("#") ? "" : "#"}?${query}`);
    assert.equal(await shown(page, ".show-more:visible").count(), 0);
    const before = facts.length;
    await read();
    assert.ok(facts.length > before, `${name} has no figures under ${query}`);
  }

  /** @type {Map<string, Fact>} */
  const first = new Map();
  const compared = [];
  const differences = [];
  for (const fact of facts) {
    const [subject, figure, value] = fact;
    const earlier = first.get(`${subject} ${figure}`);
    if (!earlier) first.set(`${subject} ${figure}`, fact);
    else if (earlier[2] !== value) differences.push([earlier, fact].join(" against "));
    else compared.push(figure);
  }
  assert.deepEqual(differences.slice(0, 10), []);
  const found = new Set(compared);
  assert.deepEqual(FIGURES.filter((figure) => !found.has(figure)), []);
  console.log(`${compared.length} figures agree with the same elsewhere`);
});
