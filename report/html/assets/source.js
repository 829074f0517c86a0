/* Annotated source: line links, the keys that go from miss to miss, and the tests that ran a line. */
/* global changeView, colourLines, element, findOne, findAll, goToAnchor, groupDigits, isSettling, isTyping, onView,
   setFigures, view */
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
 * The line that the keys go on from: the one linked to if it is on the screen, else the top one.
 * @param {HTMLElement} page
 */
function currentLine(page) {
  const target = page.querySelector(".code tr.target");
  const top = target?.getBoundingClientRect().top ?? -1;
  if (target && (isSettling() || (top >= 0 && top < innerHeight))) return target;
  const toolsBottom = findOne(page, ".tools", HTMLElement).getBoundingClientRect().bottom;
  const underTools = document.elementsFromPoint(innerWidth / 2, toolsBottom + 1);
  return underTools.find((found) => found.matches(".code tbody tr, h2")) ?? null;
}

/**
 * Misses are numbered over the whole file, of which a page may be only a part.
 * @param {HTMLElement} page
 */
function startMissKeys(page) {
  const misses = findAll(page, "[data-miss]", HTMLTableRowElement);
  const count = Number(findOne(page, ".misses", HTMLDataElement).value);
  const status = findOne(page, ".tools output", HTMLOutputElement);
  onView(page, ["#"], () => {
    const number = page.querySelector(".target")?.getAttribute("data-miss");
    status.value = number ? `Miss ${number} of ${count}` : count === 1 ? "1 miss" : `${count || "No"} misses`;
    groupDigits(status);
  });

  /** @param {number} step 1 or -1 */
  function go(step) {
    const from = currentLine(page);
    const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const ordered = step > 0 ? misses : [...misses].reverse();
    const next = from ? ordered.find((row) => from.compareDocumentPosition(row) & side) : ordered[0];
    // A long file has several pages, and names the nearest miss on the others.
    const onward = page.querySelector(step > 0 ? "a[rel=next]" : "a[rel=prev]");
    if (!next && onward instanceof HTMLAnchorElement) {
      onward.hash = onward.hash.split("?")[0] + (view.has("outcomes") ? "?outcomes=all" : "");
      return onward.click();
    }
    const row = next ?? ordered[0];
    if (!row) return;
    goToAnchor(row);
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
  }

  for (const button of findAll(page, "[data-step]", HTMLButtonElement)) {
    button.addEventListener("click", () => go(Number(button.dataset.step)));
  }
  document.addEventListener("keydown", (event) => {
    if (isTyping(event) || !page.matches(".current") || document.querySelector("dialog")) return;
    if (event.key === "n") go(1);
    if (event.key === "p") go(-1);
  });
}

/** @param {MouseEvent} event */
function showTests(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const tests = link && document.getElementById(link.hash.slice(1));
  if (!link || !tests?.matches(".test-sets > div")) return;
  event.preventDefault();
  const line = link.closest("tr")?.cells[0].textContent;
  const heading = `Line ${line}: ${findOne(tests, "h3", HTMLElement).textContent?.toLowerCase()}`;
  const close = element("form", { method: "dialog" }, element("button", {}, "Close"));
  const popup = element("dialog", { class: "test-popup", "aria-label": heading }, element("h3", {}, heading));
  popup.append(findOne(tests, "ul", HTMLElement).cloneNode(true), close);
  const open = new AbortController();
  const remove = () => {
    open.abort();
    popup.remove();
  };
  popup.addEventListener("close", remove);
  for (const leaving of ["popstate", "pagehide"]) addEventListener(leaving, remove, { signal: open.signal });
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
  allOutcomes.addEventListener("change", () => changeView({ outcomes: allOutcomes.checked ? "all" : "" }));
  onView(page, ["outcomes"], () => {
    allOutcomes.checked = page.classList.toggle("show-taken", view.has("outcomes"));
  });
  startMissKeys(page);
}
