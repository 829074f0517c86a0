/* Starts the page. The script is loaded in the head, so that the theme is set before anything is drawn. */
/* global TableView, branchesOf, changeView, findAll, findCentre, findOne, fitTable, groupDigits, onView, setFigures,
   startAddress, startCostTree, startFlame, startSearch, startSource, view */
"use strict";

const THEME_KEY = "profplug-theme";

/**
 * Storage throws in a sandboxed frame, as some CI servers use. The theme then lasts for one page.
 * @param {string} [choice]
 */
function applyTheme(choice) {
  try {
    if (choice) localStorage.setItem(THEME_KEY, choice);
    choice = localStorage.getItem(THEME_KEY) ?? undefined;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
  if (choice) document.documentElement.dataset.theme = choice;
}

function switchTheme() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  applyTheme((document.documentElement.dataset.theme ?? preferred) === "dark" ? "light" : "dark");
}

/**
 * The view lists those that the reader has opened or closed.
 * @param {HTMLElement} page
 */
function startDetails(page) {
  const all = findAll(page, "details", HTMLDetailsElement);
  const wasOpen = all.map((details) => details.open);
  const toggled = () => new Set(view.get("toggled")?.split(".").map(Number));
  all.forEach((details, index) => {
    details.firstElementChild?.addEventListener("click", (event) => {
      event.preventDefault();
      const indexes = toggled();
      if (!indexes.delete(index)) indexes.add(index);
      changeView({ toggled: [...indexes].join(".") });
    });
  });
  onView(page, ["toggled"], () => {
    const indexes = toggled();
    all.forEach((details, index) => (details.open = wasOpen[index] !== indexes.has(index)));
  });
}

function fitTables() {
  for (const table of findAll(document, ".current .data", HTMLTableElement)) fitTable(table);
}

/** @param {HTMLElement} page */
async function startPage(page) {
  for (const text of page.querySelectorAll(".figures, :is(h1, h2) > span, :scope > .hint, section > p, summary")) {
    groupDigits(text);
  }
  startDetails(page);
  startSource(page);
  for (const table of findAll(page, ".data:not(.sortable)", HTMLTableElement)) [...table.rows].forEach(setFigures);
  const sortable = findAll(page, ".sortable", HTMLTableElement).map((table, index) =>
    table.matches(".cost-tree") ? startCostTree(table) : new TableView(table, index, branchesOf(table)),
  );
  await Promise.all([...sortable, ...findAll(page, ".flame", HTMLElement).map(startFlame)]);
  onView(page, ["toggled"], fitTables);
  page.classList.add("started");
}

/** @type {Map<HTMLElement, Promise<void>>} */
const pageStarts = new Map();

/** @param {HTMLElement} page */
async function startOnce(page) {
  if (!pageStarts.has(page)) pageStarts.set(page, startPage(page));
  await pageStarts.get(page);
}

document.documentElement.classList.add("js");
applyTheme();
document.addEventListener("DOMContentLoaded", () => {
  findOne(document, "#theme", HTMLButtonElement).addEventListener("click", switchTheme);
  const main = findOne(document, "main", HTMLElement);
  findOne(document, "#skip", HTMLButtonElement).addEventListener("click", () => main.focus());
  addEventListener("resize", fitTables);
  startSearch();
  startAddress(startOnce, findCentre);
});
