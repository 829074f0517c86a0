/* The search box, over files, lines, functions and cost centres. */
/* global element, findAll, findOne, isTyping, loadData, reportUrl */
/* exported startSearch, findCentre */
"use strict";

const MOST_MATCHES = 50;

/**
 * @typedef {object} Match
 * @property {string} name
 * @property {string} note
 * @property {string} address
 * @property {string} [detail] Shown, and searched.
 * @property {string} [signature] Only searched.
 */

/**
 * @param {SearchData} data
 * @param {SearchFile} file
 * @param {number} line
 */
function lineAddress(data, file, line) {
  return file.sheets[Math.min(Math.floor((line - 1) / data.linesPerSheet), file.sheets.length - 1)] + line;
}

/**
 * A place as compilers print it: src/a.c:145, with less of the path or more, and anything after it.
 * @param {SearchData} data
 * @param {string} query
 * @returns {Match[]}
 */
function placesFor(data, query) {
  const [, path, number] = /^\s*(.+?):(\d+)/.exec(query) ?? [];
  const line = Number(number);
  const isMeant = (/** @type {SearchFile} */ file) =>
    `/${file.path}`.endsWith(`/${path}`) || path.endsWith(`/${file.path}`);
  return (path ? data.files.filter(isMeant) : []).map((file) =>
    line >= 1 && line <= file.lines
      ? { name: `${file.path}:${line}`, note: "line", address: lineAddress(data, file, line) }
      : { name: file.path, note: `has no line ${line}`, address: file.address },
  );
}

/**
 * @param {SearchData} data
 * @returns {Generator<Match>}
 */
function* everythingIn(data) {
  for (const file of data.files) {
    yield { name: file.path, note: "file", address: file.address };
    for (const [name, line, detail] of file.functions) {
      yield { name, note: `${file.path}:${line}`, address: lineAddress(data, file, line), detail };
    }
  }
  for (const [name, address, signature] of data.centres) {
    yield { name, note: "callers and callees", address, signature };
  }
}

/**
 * Every word must occur in the name or beside it. Whole names come first, then names whose last part starts
 * with the first word, then other names that hold it; shorter ones before longer.
 * @param {SearchData} data
 * @param {string} query
 */
function namesFor(data, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = [];
  for (const match of everythingIn(data)) {
    const text = [match.name, match.note, match.detail, match.signature].join("\n").toLowerCase();
    if (!words.every((word) => text.includes(word))) continue;
    const lower = match.name.toLowerCase();
    const last = lower.split("(")[0].split(/::|\//).pop() ?? "";
    const rank = [last === words[0], last.startsWith(words[0]), lower.includes(words[0]), true].indexOf(true);
    matches.push({ ...match, rank });
  }
  return matches.sort((a, b) => a.rank - b.rank || a.name.length - b.name.length || a.name.localeCompare(b.name));
}

/**
 * A centre's rank chooses its page of the call graph, so a link from an earlier report may name another.
 * @param {string} anchor
 */
async function findCentre(anchor) {
  const { centres } = await loadData("profplugSearch");
  const moved = centres.find(([, address]) => address.endsWith(`.html#${anchor}`));
  if (moved) location.replace(reportUrl(moved[1]));
  return Boolean(moved);
}

/** @param {Match} match */
function optionFor({ name, note, address, detail }) {
  const attributes = { role: "option", href: reportUrl(address), tabindex: "-1" };
  const option = element("a", attributes, element("span", {}, name), element("small", {}, note));
  if (detail) option.append(element("code", {}, detail));
  return option;
}

function startSearch() {
  const input = findOne(document, "#search", HTMLInputElement);
  const list = findOne(document, "#matches", HTMLElement);
  let selected = 0;
  /** @type {Element | null} What had the focus before the key that leads here. */
  let cameFrom = null;

  /** @param {boolean} open */
  function setOpen(open) {
    list.hidden = !open;
    input.setAttribute("aria-expanded", String(open));
    if (!open) input.removeAttribute("aria-activedescendant");
  }

  /** @param {number} index */
  function select(index) {
    const options = findAll(list, "a", HTMLAnchorElement);
    if (options.length === 0) return input.removeAttribute("aria-activedescendant");
    selected = (index + options.length) % options.length;
    options.forEach((option, i) => {
      option.id = `match-${i}`;
      option.setAttribute("aria-selected", String(i === selected));
    });
    input.setAttribute("aria-activedescendant", `match-${selected}`);
    list.scrollTop = options[selected].offsetTop - list.clientHeight / 2;
  }

  async function update() {
    const data = await loadData("profplugSearch");
    if (input.value.trim() === "" || document.activeElement !== input) return setOpen(false);
    const places = placesFor(data, input.value);
    const matches = places.length > 0 ? places : namesFor(data, input.value);
    list.replaceChildren(...matches.slice(0, MOST_MATCHES).map(optionFor));
    if (matches.length === 0 || matches.length > MOST_MATCHES) {
      const cut = `The first ${MOST_MATCHES} of ${matches.length} matches. Add a word to narrow them.`;
      list.prepend(element("div", { role: "option", "aria-disabled": "true" }, matches.length > 0 ? cut : "No match"));
    }
    setOpen(true);
    select(0);
  }

  /** @param {KeyboardEvent} event */
  async function onKey(event) {
    if (event.key === "Escape") {
      input.blur();
      if (cameFrom instanceof HTMLElement) cameFrom.focus({ preventScroll: true });
      return;
    }
    if (event.key === "Enter" && list.hidden) await update();
    if (list.hidden) return;
    if (event.key === "Enter") findAll(list, "a", HTMLAnchorElement)[selected]?.click();
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      select(selected + (event.key === "ArrowDown" ? 1 : -1));
    }
  }

  input.addEventListener("focus", update);
  input.addEventListener("input", update);
  input.addEventListener("keydown", onKey);
  input.addEventListener("blur", () => setOpen(false));
  // The list would close, with the loss of focus, before the click reached it.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => input.blur());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTyping(event)) return;
    event.preventDefault();
    cameFrom = document.activeElement;
    input.focus({ preventScroll: true });
    input.select();
  });
}
