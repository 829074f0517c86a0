/* Sorting and folding, for flat and nested tables alike. */
/* global element, findAll, setFigures */
/* exported TableView, branchesOf */
"use strict";

/**
 * A row, and the rows nested under it.
 * @typedef {object} Branch
 * @property {() => HTMLTableRowElement} row The same element at every call.
 * @property {Branch[]} children
 * @property {boolean} open
 */

const ROWS_AT_A_TIME = 300;
const NAME_ORDER = new Intl.Collator("en", { numeric: true });

/**
 * The rows of a table as written, nested by their depth.
 * @param {HTMLTableElement} table
 * @returns {Branch[]}
 */
function branchesOf(table) {
  /** @type {Branch[][]} */
  const levels = [[]];
  for (const row of table.tBodies[0].rows) {
    const depth = Number(row.style.getPropertyValue("--d"));
    /** @type {Branch} */
    const branch = { row: () => row, children: [], open: !row.classList.contains("closed") };
    levels[depth].push(branch);
    levels[depth + 1] = branch.children;
  }
  return levels[0];
}

class TableView {
  /**
   * @param {HTMLTableElement} table
   * @param {Branch[]} roots
   */
  constructor(table, roots) {
    this.table = table;
    this.roots = roots;
    this.limit = ROWS_AT_A_TIME;
    /** @type {{column: number, isText: boolean, sign: number} | null} */
    this.order = null;
    /** @type {WeakSet<HTMLTableRowElement>} */
    this.prepared = new WeakSet();

    this.more = element("button", { type: "button", class: "show-more" });
    this.more.addEventListener("click", () => {
      this.limit *= 4;
      this.show();
    });
    table.parentElement?.after(this.more);

    for (const heading of findAll(table, "thead th", HTMLTableCellElement)) {
      const button = element("button", { type: "button" }, ...heading.childNodes);
      button.addEventListener("click", () => this.sortBy(heading));
      heading.append(button);
    }
    for (const button of findAll(table.closest(".page") ?? table, "[data-fold]", HTMLButtonElement)) {
      button.addEventListener("click", () => this.foldAll(button.dataset.fold === "open"));
    }
    this.show();
    table.classList.add("started");
  }

  /** @param {HTMLTableCellElement} heading */
  sortBy(heading) {
    const isText = heading.matches(".text, .words");
    const before = heading.getAttribute("aria-sort");
    const ascending = before ? before === "descending" : isText || heading.classList.contains("worst-first");
    this.table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    this.order = { column: heading.cellIndex, isText, sign: ascending ? 1 : -1 };
    this.show();
  }

  /** @param {boolean} open */
  foldAll(open) {
    const pending = this.roots.flatMap((root) => root.children);
    for (const root of this.roots) root.open = open || this.roots.length === 1;
    for (let branch; (branch = pending.pop()); ) {
      branch.open = open;
      for (const child of branch.children) pending.push(child);
    }
    this.show();
  }

  /**
   * A total stays first, and cells with no figure come last, in either direction.
   * @param {Branch[]} siblings
   */
  sorted(siblings) {
    if (!this.order) return siblings;
    const { column, isText, sign } = this.order;
    const keyed = siblings.map((branch) => {
      const cell = branch.row().cells[column];
      const text = cell.dataset.v ?? cell.textContent ?? "";
      return { branch, text, value: parseFloat(text), isTotal: Number(branch.row().matches(".total")) };
    });
    keyed.sort((a, b) =>
      isText
        ? sign * NAME_ORDER.compare(a.text, b.text)
        : Number(isNaN(a.value)) - Number(isNaN(b.value)) || sign * (a.value - b.value) || 0,
    );
    return keyed.sort((a, b) => b.isTotal - a.isTotal).map(({ branch }) => branch);
  }

  /** @param {Branch} branch */
  rowOf(branch) {
    const row = branch.row();
    if (!this.prepared.has(row)) {
      this.prepared.add(row);
      setFigures(row);
      if (branch.children.length > 0) {
        const name = row.cells[0].textContent ?? "";
        const toggle = element("button", { type: "button", class: "toggle", "aria-label": name });
        toggle.addEventListener("click", () => {
          branch.open = !branch.open;
          this.show();
          toggle.focus();
        });
        row.cells[0].prepend(toggle);
      }
    }
    row.querySelector(".toggle")?.setAttribute("aria-expanded", String(branch.open));
    return row;
  }

  show() {
    const rows = document.createDocumentFragment();
    const pending = [...this.sorted(this.roots)].reverse();
    let count = 0;
    for (let branch; (branch = pending.pop()); count++) {
      const fits = count < this.limit;
      if (fits) rows.append(this.rowOf(branch));
      if (!branch.open) continue;
      const children = fits ? this.sorted(branch.children) : branch.children;
      for (let i = children.length - 1; i >= 0; i--) pending.push(children[i]);
    }
    this.table.tBodies[0].replaceChildren(rows);
    this.more.hidden = count <= this.limit;
    this.more.textContent = `Show more (${this.limit} of ${count} rows)`;
  }
}
