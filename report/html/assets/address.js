/* Note [The address holds the view]
 *
 * An address ends with #ANCHOR?QUERY. The anchor is the element to go to, and in a report of one file it also tells
 * the page. The query is the view: all that the reader has chosen, such as the sort or the zoom. A control never
 * changes the page itself. It calls changeView(), and whatever was registered with onView() then shows the new view,
 * exactly as after a link, Back or a reload.
 *
 * Where the reader has scrolled to belongs to the entry in the history, and so does the text of the search box.
 */
/* global element, findAll, findOne */
/* exported view, onView, changeView, goToAnchor, isSettling, startAddress */
"use strict";

/**
 * An element, and how far it is from the top of the screen. Pixels alone would not do: what is off the screen is not
 * laid out, so its height is a guess.
 * @typedef {{id: string, top: number, search: string}} Position
 */

const SAVE_DELAY = 100;
const MOST_SETTLING_FRAMES = 30;

/** The current one. Only changeView() may change it. */
let view = new URLSearchParams();
let currentAnchor = "";
/** @type {{page: Element, keys: string[], show: () => void, shown?: string}[]} */
const viewFollowers = [];
/** Counts the moves, the reader's too, so that an earlier one knows when to give up. */
let moves = 0;
let settledMoves = 0;
let visits = 0;
let saveTimer = 0;

/**
 * Calls `show` whenever the page around `part` appears, and when one of the keys changes. "#" is the anchor.
 * @param {Element} part
 * @param {string[]} keys
 * @param {() => void} show
 */
function onView(part, keys, show) {
  viewFollowers.push({ page: part.closest(".page") ?? part, keys, show });
}

function showView() {
  for (const follower of viewFollowers) {
    const values = JSON.stringify(follower.keys.map((key) => (key === "#" ? currentAnchor : view.getAll(key))));
    const shown = follower.shown;
    follower.shown = follower.page.matches(".current") ? values : undefined;
    if (follower.shown !== undefined && shown !== values) follower.show();
  }
}

/** @returns {Position} */
function currentPosition() {
  const hits = document.elementsFromPoint(innerWidth / 2, innerHeight / 3);
  const mark = hits.find((hit) => hit.matches(".code tr[id], .centre"));
  const top = (mark ?? findOne(document, ".page.current", HTMLElement)).getBoundingClientRect().top;
  return { id: mark?.id ?? "", top, search: findOne(document, "#search", HTMLInputElement).value };
}

/** Browsers refuse a flood of changes to the history, as from a key that is held down. A later call makes up for it. */
function saveAddress() {
  clearTimeout(saveTimer);
  const url = new URL(location.href);
  url.hash = String(view) ? `${currentAnchor}?${view}` : currentAnchor;
  // Until the page has come to rest, its position is not the reader's.
  const position = document.querySelector("main[aria-busy]") ? history.state : currentPosition();
  try {
    history.replaceState(position, "", url);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

function saveSoon() {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveAddress, SAVE_DELAY);
}

/** @param {Record<string, string | string[]>} changes An empty value takes its key out. */
function changeView(changes) {
  for (const [key, values] of Object.entries(changes)) {
    view.delete(key);
    for (const value of [values].flat()) if (value) view.append(key, value);
  }
  showView();
  saveAddress();
  saveSoon();
}

/**
 * Firefox lays out what comes near the screen some frames late, which would move an element that had come to rest.
 * @param {Element} mark
 */
function layOutAbove(mark) {
  let part = mark.closest(".centre, .code tbody");
  for (let height = 0; part instanceof HTMLElement && height < 2 * innerHeight; part = part.previousElementSibling) {
    part.style.setProperty("content-visibility", "visible");
    if (!part.contains(mark)) height += part.offsetHeight;
  }
}

/**
 * Scrolls until an element stays where it should be: its neighbours are laid out as they come near, and push it about.
 * @param {Element} mark
 * @param {number} top
 */
async function settle(mark, top) {
  const move = ++moves;
  layOutAbove(mark);
  for (let frames = 0, still = 0; move === moves && still < 3 && frames < MOST_SETTLING_FRAMES; frames++) {
    const before = scrollY;
    scrollBy(0, mark.getBoundingClientRect().top - top);
    still = Math.abs(scrollY - before) < 1 ? still + 1 : 0;
    await new Promise(requestAnimationFrame);
  }
  if (move === moves) settledMoves = move;
}

/** Whether the page is still on its way to an element, which may be off the screen meanwhile. */
function isSettling() {
  return settledMoves < moves;
}

function stopSettling() {
  settledMoves = ++moves;
}

/** @param {Element} target */
function land(target) {
  return settle(target, parseFloat(getComputedStyle(target).scrollMarginTop) || 0);
}

/**
 * A class stands for :target, which an address with a query does not have.
 * @param {string} anchor
 */
function setAnchor(anchor) {
  currentAnchor = anchor;
  document.querySelector(".target")?.classList.remove("target");
  document.getElementById(anchor)?.classList.add("target");
}

/**
 * Like a link to a part of this page, but without a step in the history.
 * @param {Element} target
 */
function goToAnchor(target) {
  setAnchor(target.id);
  void land(target);
  changeView({});
}

/**
 * In a report of one file, lines that nothing links to come without their ids.
 * @param {string} tag A file's.
 */
function nameLines(tag) {
  for (let sheet = document.getElementById(tag); sheet?.id.split("-")[0] === tag; ) {
    for (const row of findAll(sheet, ".code > tbody > tr:not([id])", HTMLTableRowElement)) {
      row.id = `${tag}-L${row.cells[0].textContent}`;
    }
    sheet = /** @type {HTMLElement | null} */ (sheet.nextElementSibling);
  }
}

/** @param {HTMLElement} page One of a report of one file. */
function switchPage(page) {
  document.querySelector(".page.current")?.classList.remove("current");
  page.classList.add("current");
  document.title = page.dataset.title ?? "";
  for (const link of findAll(document, ".masthead nav a", HTMLAnchorElement)) {
    link.ariaCurrent = link.textContent === page.dataset.view ? "page" : null;
  }
}

/**
 * @param {(page: HTMLElement) => Promise<void>} startPage
 * @param {(anchor: string) => Promise<boolean>} findElsewhere
 */
async function followAddress(startPage, findElsewhere) {
  const main = findOne(document, "main", HTMLElement);
  const visit = ++visits;
  const [anchor, query] = location.hash.slice(1).split(/\?(.*)/s);
  const saved = /** @type {Position | null} */ (history.state);
  const [tag] = anchor.split("-");
  nameLines(tag);
  const target = document.getElementById(anchor);
  const page = (target ?? document.getElementById(tag))?.closest(".page") ?? main.firstElementChild;
  if (!(page instanceof HTMLElement)) return;

  main.ariaBusy = "true";
  stopSettling();
  // A link to another part of the page that is shown leaves its view as it is.
  const staysOnPage = !saved && query === undefined && target && target !== page && page.matches(".current.started");
  if (!staysOnPage) view = new URLSearchParams(query);
  if (!page.matches(".current")) switchPage(page);
  if (saved) findOne(document, "#search", HTMLInputElement).value = saved.search;
  setAnchor(anchor);
  main.querySelector(".lost")?.remove();
  await startPage(page);
  if (anchor && !target && !(await findElsewhere(anchor))) {
    page.prepend(element("p", { class: "notice lost" }, "This report does not have the place that the link names."));
  }
  if (visit !== visits) return;
  showView();
  if (saved) await settle(document.getElementById(saved.id) ?? page, saved.top);
  else if (target && target !== page) await land(target);
  else scrollTo(0, 0);
  if (visit !== visits) return;
  main.ariaBusy = null;
  saveAddress();
}

/**
 * @param {(page: HTMLElement) => Promise<void>} startPage Called whenever a page is to be shown.
 * @param {(anchor: string) => Promise<boolean>} findElsewhere Goes to the page that has an anchor, if there is one.
 */
function startAddress(startPage, findElsewhere) {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => void followAddress(startPage, findElsewhere));
  addEventListener("scroll", saveSoon);
  addEventListener("click", saveAddress, { capture: true });
  addEventListener("beforeunload", saveAddress);
  for (const type of ["wheel", "touchmove"]) addEventListener(type, stopSettling, { passive: true });
  void followAddress(startPage, findElsewhere);
}
