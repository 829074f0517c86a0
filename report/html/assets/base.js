/* What the other scripts share. They are classic scripts, joined into one file, because browsers do not load
 * modules from file: addresses. */
/* exported element, findOne, findAll, reportUrl, reportLink, loadData, isTyping */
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
 * Plain text if there is no address.
 * @param {string} address From the top of the report.
 * @param {string} text
 */
function reportLink(address, text) {
  return address ? element("a", { href: reportUrl(address) }, text) : element("span", {}, text);
}

/**
 * Data comes as a script, since fetch() does not work on file: addresses. A report of one file has it inline.
 * @template {keyof ReportData} Name
 * @param {Name} name
 * @returns {Promise<ReportData[Name]>}
 */
async function loadData(name) {
  if (!(name in window)) {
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
 * Whether a key belongs to a text field or to the browser, and is no shortcut of ours.
 * @param {KeyboardEvent} event
 */
function isTyping(event) {
  const inField = event.target instanceof Element && event.target.matches("[type=text], [type=search]");
  return inField || event.ctrlKey || event.metaKey || event.altKey;
}
