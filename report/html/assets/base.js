/* What the other scripts share. They are classic scripts, joined into one file, because browsers do not load
 * modules from file: addresses. */
/* exported element, findOne, findAll, reportUrl, loadData, setFigures, formatTime, formatBytes, formatShare,
   isTyping */
"use strict";

// Prism is only asked for tokens: it must not go through the page by itself.
Object.assign(window, { Prism: { manual: true } });

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children Strings are always text, never markup.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * An element that the page is known to have.
 * @template {Element} Kind
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function findOne(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @template {Element} Kind
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind[]}
 */
function findAll(parent, selector, kind) {
  return [...parent.querySelectorAll(selector)].flatMap((found) => (found instanceof kind ? [found] : []));
}

/** @param {string} address From the top of the report. */
function reportUrl(address) {
  return document.body.dataset.root + address;
}

/**
 * Data comes as a script, since fetch() does not work on file: addresses. A report of one file has it inline.
 * @template {keyof ReportData} Name
 * @param {Name} name
 * @returns {Promise<ReportData[Name]>}
 */
async function loadData(name) {
  if (!window[name]) {
    await new Promise((resolve, reject) => {
      const script = element("script", { src: reportUrl(`assets/${name}.js`) });
      script.addEventListener("load", resolve);
      script.addEventListener("error", () => reject(new Error(`The report lacks assets/${name}.js`)));
      document.head.append(script);
    });
  }
  return /** @type {ReportData} */ (window)[name];
}

/**
 * Sets long counts in groups of three, and lets zeros recede. The text stays plain digits, for copying and for
 * scripts.
 * @param {HTMLTableRowElement} row
 */
function setFigures(row) {
  for (const cell of row.cells) {
    const text = cell.firstChild;
    if (!(text instanceof Text) || cell.matches("th, .text, .code td:nth-child(3)")) continue;
    if (text.data.trim() === "0") cell.classList.add("zero");
    if (!/^\d{5,}\s*$/.test(text.data)) continue;
    const [first, ...rest] = text.data.trim().split(/(?=(?:\d{3})+$)/);
    text.replaceWith(first, ...rest.map((digits) => element("span", { class: "thousands" }, digits)));
  }
}

/**
 * @param {number} value
 * @param {number} step
 * @param {string[]} units
 */
function formatScaled(value, step, units) {
  if (value === 0) return "0";
  let unit = 0;
  for (; value >= step && unit < units.length - 1; unit++) value /= step;
  const decimals = unit === 0 || value >= 100 ? 0 : value >= 10 ? 1 : 2;
  return `${value.toFixed(decimals)} ${units[unit]}`;
}

/** @param {number} nanoseconds */
function formatTime(nanoseconds) {
  return formatScaled(nanoseconds, 1000, ["ns", "µs", "ms", "s"]);
}

/** @param {number} bytes */
function formatBytes(bytes) {
  return formatScaled(bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB"]);
}

/**
 * @param {number} part
 * @param {number} whole
 */
function formatShare(part, whole) {
  return part === 0 ? "0" : `${((100 * part) / whole).toFixed(1)}%`;
}

/**
 * Whether a key belongs to a text field or to the browser, and is no shortcut of ours.
 * @param {KeyboardEvent} event
 */
function isTyping(event) {
  const inField = event.target instanceof Element && event.target.matches("[type=text], [type=search]");
  return inField || event.ctrlKey || event.metaKey || event.altKey;
}
