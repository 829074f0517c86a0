/* Starts the page. The script is loaded in the head, so that the theme is set before anything is drawn. */
/* global TableView, branchesOf, findOne, findAll, setFigures, startCostTree, startFlame, startSearch,
   startSource */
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

/** @param {HTMLElement} page */
function startPage(page) {
  if (page.matches(".started")) return;
  page.classList.add("started");
  for (const table of findAll(page, ".data", HTMLTableElement)) {
    if (table.matches(".cost-tree")) void startCostTree(table);
    else if (table.matches(".sortable")) new TableView(table, branchesOf(table));
    else for (const row of table.rows) setFigures(row);
  }
  for (const flame of findAll(page, ".flame", HTMLElement)) void startFlame(flame);
  startSource(page);
}

/** A report of one file holds every page, and shows the one that the address points into. */
function followAddress() {
  const target = document.getElementById(location.hash.slice(1));
  const page = target?.closest(".page") ?? document.querySelector(".page");
  if (!(page instanceof HTMLElement)) return;
  if (page.matches(".current")) return startPage(page);
  document.querySelector(".page.current")?.classList.remove("current");
  page.classList.add("current");
  document.title = page.dataset.title ?? "";
  for (const link of findAll(document, ".masthead nav a", HTMLAnchorElement)) {
    link.ariaCurrent = link.textContent === page.dataset.view ? "page" : null;
  }
  startPage(page);
  if (target && target !== page) target.scrollIntoView();
  else scrollTo(0, 0);
}

/**
 * A name that its cell cuts short is shown whole on hovering.
 * @param {MouseEvent} event
 */
function titleClippedName(event) {
  const cell = event.target instanceof Element ? event.target.closest("th") : null;
  if (cell && cell.scrollWidth > cell.clientWidth) cell.title = cell.textContent ?? "";
}

document.documentElement.classList.add("js");
applyTheme();
document.addEventListener("DOMContentLoaded", () => {
  findOne(document, "#theme", HTMLButtonElement).addEventListener("click", switchTheme);
  const main = findOne(document, "main", HTMLElement);
  findOne(document, "#skip", HTMLButtonElement).addEventListener("click", () => main.focus());
  document.addEventListener("mouseover", titleClippedName);
  addEventListener("hashchange", followAddress);
  startSearch();
  followAddress();
});
