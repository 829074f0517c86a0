/* Figures as text, and tables of them that no edge cuts. */
/* global element, findAll */
/* exported groupDigits, setFigures, fitTable, formatFigure, formatShare */
"use strict";

// A count of five digits or more that is no part of a name, a place or a fraction.
const LONG_COUNT = /(?<![\w.:@#-])\d{5,}(?![\w.])/g;
const NARROWEST_CALL_TABLE = 700;

/**
 * Sets long counts in groups of three. The text stays plain digits, for copying and for scripts.
 * @param {Element} parent
 */
function groupDigits(parent) {
  for (const node of [...parent.childNodes]) {
    if (node instanceof Element && !node.matches("code, th > a")) groupDigits(node);
    if (!(node instanceof Text)) continue;
    for (const { 0: count, index = 0 } of [...node.data.matchAll(LONG_COUNT)].reverse()) {
      for (let start = index + count.length - 3; start > index; start -= 3) {
        const group = node.splitText(start);
        group.splitText(3);
        group.replaceWith(element("span", { class: "thousands" }, group.data));
      }
    }
  }
}

/**
 * Groups a row's digits, and lets its zeros recede.
 * @param {HTMLTableRowElement} row
 */
function setFigures(row) {
  for (const cell of row.cells) {
    if (cell.matches("th, .code td:nth-child(3)")) for (const note of cell.querySelectorAll("small")) groupDigits(note);
    else if (cell.textContent?.trim() === "0") cell.classList.add("zero");
    else groupDigits(cell);
  }
}

/**
 * A table that is wider than its place would show 681 as 68. Its rows are stacked instead, each figure with its
 * heading. The call graph's tables are not measured: they are many, and are laid out only near the screen.
 * @param {HTMLTableElement} table
 */
function fitTable(table) {
  table.classList.remove("stacked");
  const box = table.parentElement;
  const tooWide = box?.matches(".scroll")
    ? table.offsetWidth > box.clientWidth + 1
    : table.matches(".calls, .own-calls") && matchMedia(`(width < ${NARROWEST_CALL_TABLE}px)`).matches;
  if (!tooWide) return;
  const headings = [...table.rows[0].cells].map((heading) => heading.textContent?.trim());
  for (const cell of findAll(table, "td", HTMLTableCellElement)) cell.dataset.label = headings[cell.cellIndex];
  table.classList.add("stacked");
}

/**
 * As printf does, which wrote the figures of the other pages: an exact half goes to the even digit.
 * @param {number} value
 * @param {number} decimals
 */
function fixed(value, decimals) {
  const [whole, fraction] = value.toFixed(60).split(".");
  const cut = `${whole}.${fraction.slice(0, decimals)}`.replace(/\.$/, "");
  return /^50*$/.test(fraction.slice(decimals)) && /[02468]$/.test(cut) ? cut : value.toFixed(decimals);
}

/**
 * @param {Metric} metric
 * @param {number} value
 */
function formatFigure(metric, value) {
  if (value === 0 || metric.measure === "count") return String(value);
  const step = metric.measure === "time" ? 1000 : 1024;
  const units = metric.measure === "time" ? ["ns", "µs", "ms", "s"] : ["B", "KiB", "MiB", "GiB", "TiB"];
  let unit = 0;
  for (; value >= step && unit < units.length - 1; unit++) value /= step;
  return `${fixed(value, unit === 0 || value >= 100 ? 0 : value >= 10 ? 1 : 2)} ${units[unit]}`;
}

/**
 * @param {number} part
 * @param {number} whole
 */
function formatShare(part, whole) {
  return part === 0 ? "0" : `${fixed((100 * part) / whole, 1)}%`;
}
