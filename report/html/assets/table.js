/* Sorting and folding, for flat and nested tables alike. */
/* global changeView, element, findAll, fitTable, groupDigits, onView, setFigures, view */
/* exported TableView, branchesOf, branchId */
"use strict";

/**
 * A row, and the rows nested under it. Both may be made only when they are asked for.
 * @typedef {object} Branch
 * @property {string} id From branchId().
 * @property {() => HTMLTableRowElement} row The same element at every call.
 * @property {() => Branch[]} children Likewise.
 * @property {boolean} open Until the reader chooses.
 */

const ROWS_AT_A_TIME = 300;
const MOST_COUNTED_ROWS = 20000;
// Past this depth the steps of indentation get small, so each row says its depth too.
const DEEP_TREE = 20;
const NAME_ORDER = new Intl.Collator("en", { numeric: true });

/**
 * A hash of the names on the way to a row, so that its fold holds under any sort, and in the next report.
 * @param {string} parentId
 * @param {string} name
 */
function branchId(parentId, name) {
  let hash = 0x811c9dc5;
  for (const character of `${parentId}/${name}`) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * The rows of a table as written, nested by their depth.
 * @param {HTMLTableElement} table
 * @returns {Branch[]}
 */
function branchesOf(table) {
  /** @type {{id: string, children: Branch[]}[]} */
  const path = [{ id: "", children: [] }];
  for (const row of table.tBodies[0].rows) {
    const depth = Number(row.style.getPropertyValue("--d"));
    const id = row.matches(".folder") ? branchId(path[depth].id, row.cells[0].textContent ?? "") : "";
    /** @type {Branch[]} */
    const children = [];
    path[depth].children.push({ id, row: () => row, children: () => children, open: !row.matches(".closed") });
    path[depth + 1] = { id, children };
  }
  return path[0].children;
}

/**
 * Its keys in the view are: sort, a column's number from 1, negated for descending; rows, how many are shown; all,
 * "open" or "close"; and folds, the rows that differ from that. After a page's first table, they end with a number.
 */
class TableView {
  /**
   * @param {HTMLTableElement} table
   * @param {number} index Among the page's sortable tables.
   * @param {Branch[]} roots
   */
  constructor(table, index, roots) {
    const suffix = index > 0 ? index + 1 : "";
    this.keys = { sort: `sort${suffix}`, rows: `rows${suffix}`, all: `all${suffix}`, folds: `folds${suffix}` };
    this.table = table;
    this.roots = roots;
    /** @type {WeakSet<HTMLTableRowElement>} */
    this.prepared = new WeakSet();
    this.writtenSort = String(-1 - (findAll(table, "[aria-sort]", HTMLTableCellElement)[0]?.cellIndex ?? -1));

    this.more = element("button", { type: "button", class: "show-more" });
    this.more.addEventListener("click", () => changeView({ [this.keys.rows]: String(4 * this.limit()) }));
    table.parentElement?.after(this.more);
    for (const button of findAll(table.closest(".page") ?? table, "[data-fold]", HTMLButtonElement)) {
      const changes = { [this.keys.all]: button.dataset.fold ?? "", [this.keys.folds]: "" };
      button.addEventListener("click", () => changeView(changes));
    }
    onView(table, Object.values(this.keys), () => this.show());
  }

  limit() {
    return Math.max(Number(view.get(this.keys.rows)) || 0, ROWS_AT_A_TIME);
  }

  folds() {
    return new Set(view.get(this.keys.folds)?.split("."));
  }

  /** @param {HTMLTableCellElement} heading */
  sortBy(heading) {
    const startsAscending = heading.matches(".text, .words, .worst-first");
    const ascending = heading.ariaSort ? heading.ariaSort === "descending" : startsAscending;
    changeView({ [this.keys.sort]: `${ascending ? "" : "-"}${heading.cellIndex + 1}` });
  }

  showHeadings() {
    const sort = Number(view.get(this.keys.sort) ?? this.writtenSort);
    for (const heading of this.table.rows[0].cells) {
      heading.ariaSort = heading.cellIndex + 1 !== Math.abs(sort) ? null : sort > 0 ? "ascending" : "descending";
      if (heading.querySelector("button")) continue;
      const button = element("button", { type: "button" }, ...heading.childNodes);
      button.addEventListener("click", () => this.sortBy(heading));
      heading.append(button);
    }
  }

  /**
   * A total stays first, and cells with no figure come last, in either direction.
   * @param {Branch[]} siblings
   */
  sorted(siblings) {
    const sort = Number(view.get(this.keys.sort));
    const heading = this.table.rows[0].cells[Math.abs(sort) - 1];
    if (!heading) return siblings;
    const [isText, sign] = [heading.matches(".text, .words"), Math.sign(sort)];
    const keyed = siblings.map((branch) => {
      const cell = branch.row().cells[heading.cellIndex];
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

  /**
   * @param {Branch} branch
   * @param {boolean} open
   */
  rowOf(branch, open) {
    const row = branch.row();
    if (!this.prepared.has(row)) {
      this.prepared.add(row);
      setFigures(row);
      if (branch.children().length > 0) {
        const name = row.cells[0].firstChild?.textContent ?? "";
        const toggle = element("button", { type: "button", class: "toggle", "aria-label": name });
        toggle.addEventListener("click", () => {
          const folds = this.folds();
          if (!folds.delete(branch.id)) folds.add(branch.id);
          changeView({ [this.keys.folds]: [...folds].join(".") });
          toggle.focus();
        });
        row.cells[0].prepend(toggle);
      }
    }
    row.querySelector(".toggle")?.setAttribute("aria-expanded", String(open));
    return row;
  }

  show() {
    const [limit, folds, all] = [this.limit(), this.folds(), view.get(this.keys.all)];
    const onlyRoot = this.roots.length === 1 ? this.roots[0] : null;
    const rows = document.createDocumentFragment();
    const pending = [...this.sorted(this.roots)].reverse();
    let [count, deepest] = [0, 1];
    for (let branch; count < limit + MOST_COUNTED_ROWS && (branch = pending.pop()); count++) {
      const fits = count < limit;
      const open = (all ? all === "open" || branch === onlyRoot : branch.open) !== folds.has(branch.id);
      if (fits) rows.append(this.rowOf(branch, open));
      if (fits) deepest = Math.max(deepest, Number(branch.row().style.getPropertyValue("--d")));
      if (!open) continue;
      const children = fits ? this.sorted(branch.children()) : branch.children();
      for (let i = children.length - 1; i >= 0; i--) pending.push(children[i]);
    }
    this.showHeadings();
    this.table.tBodies[0].replaceChildren(rows);
    this.table.style.setProperty("--deepest", String(deepest));
    this.table.classList.add("started");
    this.table.classList.toggle("deep", deepest > DEEP_TREE);
    this.more.hidden = count <= limit;
    this.more.textContent = `Show more (${limit} of ${pending.length > 0 ? "over " : ""}${count} rows)`;
    groupDigits(this.more);
    fitTable(this.table);
  }
}
