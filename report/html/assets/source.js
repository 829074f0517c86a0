/* Annotated source: line links, the keys that go from miss to miss, and the tests that ran a line. */
/* global colourLines, element, findOne, findAll, setFigures, isTyping */
/* exported startSource */
"use strict";

/** @param {HTMLTableElement} listing */
function finishWhenNear(listing) {
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting || !(target instanceof HTMLTableSectionElement)) continue;
        observer.unobserve(target);
        colourLines(target, listing.dataset.language ?? "");
        for (const row of target.rows) {
          setFigures(row);
          const number = row.cells[0];
          if (number.childElementCount > 0) continue;
          number.append(element("a", { href: `#${row.id}`, tabindex: "-1" }, ...number.childNodes));
        }
      }
    },
    { rootMargin: "100%" },
  );
  for (const body of listing.tBodies) observer.observe(body);
}

/**
 * The stops of the keys: each partly run line, and the first of each stretch of lines that did not run.
 * @param {HTMLElement} page
 */
function missesOf(page) {
  const rows = findAll(page, ".code :is(.hit, .part, .miss)", HTMLTableRowElement).filter((row) =>
    row.matches(".code:not(.excerpts) tr, .changed"),
  );
  return rows.filter((row, index) => {
    const before = rows[index - 1];
    const continues = before?.matches(".miss") && before.closest("table") === row.closest("table");
    return row.matches(".part") || (row.matches(".miss") && !continues);
  });
}

/**
 * The line that the keys go on from: the one linked to if it is on the screen, else the top one.
 * @param {HTMLElement} page
 */
function currentLine(page) {
  const target = page.querySelector(".code tr:target");
  const top = target?.getBoundingClientRect().top ?? -1;
  if (top >= 0 && top < innerHeight) return target;
  const toolsBottom = findOne(page, ".tools", HTMLElement).getBoundingClientRect().bottom;
  const underTools = document.elementsFromPoint(innerWidth / 2, toolsBottom + 1);
  return underTools.find((found) => found.matches(".code tbody tr, h2")) ?? null;
}

/** @param {HTMLElement} page */
function startMissKeys(page) {
  const misses = missesOf(page);
  const status = findOne(page, ".tools output", HTMLOutputElement);
  status.value = misses.length === 1 ? "1 miss" : `${misses.length || "No"} misses`;

  /** @param {number} step 1 or -1 */
  function go(step) {
    const from = currentLine(page);
    const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const ordered = step > 0 ? misses : [...misses].reverse();
    const next = from ? ordered.find((row) => from.compareDocumentPosition(row) & side) : ordered[0];
    // A long file has several pages, and names the nearest miss on the others.
    const onward = page.querySelector(step > 0 ? "a[rel=next]" : "a[rel=prev]");
    if (!next && onward instanceof HTMLAnchorElement) return onward.click();
    const row = next ?? ordered[0];
    if (!row) return;
    location.replace(`#${row.id}`);
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
    status.value = `Miss ${misses.indexOf(row) + 1} of ${misses.length}`;
  }

  for (const button of findAll(page, "[data-step]", HTMLButtonElement)) {
    button.addEventListener("click", () => go(Number(button.dataset.step)));
  }
  document.addEventListener("keydown", (event) => {
    if (isTyping(event) || !page.matches(".current")) return;
    if (event.key === "n") go(1);
    if (event.key === "p") go(-1);
  });
}

/** @param {MouseEvent} event */
function showTests(event) {
  if (!(event.target instanceof HTMLAnchorElement)) return;
  const tests = document.getElementById(event.target.hash.slice(1));
  if (!tests?.matches(".test-sets > div")) return;
  event.preventDefault();
  const close = element("form", { method: "dialog" }, element("button", {}, "Close"));
  const popup = element("dialog", { class: "test-popup", "aria-label": "Tests that ran the line" });
  popup.append(...tests.cloneNode(true).childNodes, close);
  popup.addEventListener("close", () => popup.remove());
  document.body.append(popup);
  popup.showModal();
}

/** @param {HTMLElement} page */
function startSource(page) {
  for (const listing of findAll(page, ".code", HTMLTableElement)) {
    finishWhenNear(listing);
    listing.addEventListener("click", showTests);
  }
  const allOutcomes = page.querySelector(".all-outcomes");
  if (!(allOutcomes instanceof HTMLInputElement)) return;
  allOutcomes.addEventListener("change", () => page.classList.toggle("show-taken", allOutcomes.checked));
  startMissKeys(page);
}
