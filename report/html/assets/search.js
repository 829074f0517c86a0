/* The search box, over files, functions and cost centres. */
/* global element, findOne, isTyping, loadData, reportUrl */
/* exported startSearch */
"use strict";

const MOST_MATCHES = 14;

/**
 * Every word must occur in the name or beside it. Whole names come first, then names whose last part starts
 * with the first word, then other names that hold it; shorter ones before longer.
 * @param {SearchGroup[]} groups
 * @param {string} query
 */
function matchesFor(groups, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = [];
  for (const { note, address, names } of groups) {
    for (const [name, anchor] of names) {
      const lower = name.toLowerCase();
      if (!words.every((word) => lower.includes(word) || note.toLowerCase().includes(word))) continue;
      const last = lower.split("(")[0].split(/::|\//).pop() ?? "";
      const rank = [last === words[0], last.startsWith(words[0]), lower.includes(words[0]), true].indexOf(true);
      matches.push({ name, note, rank, url: reportUrl(address + anchor) });
    }
  }
  matches.sort((a, b) => a.rank - b.rank || a.name.length - b.name.length || a.name.localeCompare(b.name));
  return matches.slice(0, MOST_MATCHES);
}

function startSearch() {
  const input = findOne(document, "#search", HTMLInputElement);
  const list = findOne(document, "#matches", HTMLElement);
  let selected = 0;

  /** @param {boolean} open */
  function setOpen(open) {
    list.hidden = !open;
    input.setAttribute("aria-expanded", String(open));
    if (!open) input.removeAttribute("aria-activedescendant");
  }

  /** @param {number} index */
  function select(index) {
    selected = (index + list.children.length) % list.children.length;
    [...list.children].forEach((option, i) => {
      option.id = `match-${i}`;
      option.setAttribute("aria-selected", String(i === selected));
    });
    input.setAttribute("aria-activedescendant", `match-${selected}`);
  }

  async function update() {
    const groups = await loadData("profplugSearch");
    if (input.value.trim() === "") return setOpen(false);
    const options = matchesFor(groups, input.value).map(({ name, note, url }) => {
      const attributes = { role: "option", href: url, tabindex: "-1" };
      return element("a", attributes, element("span", {}, name), element("small", {}, note));
    });
    list.replaceChildren(...options);
    if (options.length === 0) list.append(element("div", { role: "option", "aria-disabled": "true" }, "No match"));
    setOpen(true);
    select(0);
  }

  /** @param {KeyboardEvent} event */
  async function onKey(event) {
    if (event.key === "Escape") return input.blur();
    if (event.key === "Enter" && list.hidden) await update();
    if (list.hidden) return;
    const option = list.children[selected];
    if (event.key === "Enter" && option instanceof HTMLAnchorElement) option.click();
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
    input.focus();
    input.select();
  });
}
