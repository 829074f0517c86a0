/* The cost tree as a table. */
/* global Narrowing, TableView, TurnedNode, branchId, element, formatFigure, formatShare, loadData, reportLink */
/* exported startCostTree */
"use strict";

// In a tree of more nodes than this, only those with at least that share of the whole start open.
const SMALL_TREE = 100;
const OPEN_SHARE = 0.1;

/**
 * @typedef {object} TreeColumn
 * @property {string} heading
 * @property {Metric} metric
 * @property {(node: TreeNode, column: number) => number | undefined} read Undefined leaves the cell empty.
 * @property {"share" | "bar"} [form]
 */

/**
 * The same columns as tree.c writes.
 * @param {TreeData} data
 * @param {boolean} turned
 * @returns {TreeColumn[]}
 */
function treeColumns(data, turned) {
  /** @type {TreeColumn["read"]} */
  const self = (node, column) => (node instanceof TurnedNode ? node.inherited : node.self)[column];
  /** @type {TreeColumn["read"]} */
  const inherited = (node, column) => (node.folded ? undefined : node.inherited[column]);
  /** @type {TreeColumn["read"]} */
  const foldedIn = (node, column) => (node instanceof TurnedNode ? 0 : node.foldedIn(column)) || undefined;

  /** @type {[heading: string, metric: string, read: TreeColumn["read"], form?: TreeColumn["form"]][]} */
  const columns = turned
    ? [["Entries", "entries", self], ["Self", "time", self], ["Self share", "time", self, "bar"],
       ["Self bytes", "bytes", self]]
    : [["Entries", "entries", self], ["Self share", "time", self, "share"], ["Folded in", "time", foldedIn, "share"],
       ["Inherited", "time", inherited], ["Inherited share", "time", inherited, "bar"], ["Self bytes", "bytes", self],
       ["Inherited bytes", "bytes", inherited]];
  return columns.flatMap(([heading, name, read, form]) =>
    data.metrics.filter((metric) => metric.name === name).map((metric) => ({ heading, metric, read, form })),
  );
}

/**
 * @param {TreeColumn} column
 * @param {TreeNode} node
 * @param {TreeNode} root
 */
function treeCell({ metric, read, form }, node, root) {
  const [value, total] = [read(node, metric.column), root.inherited[metric.column]];
  if (value === undefined) return element("td", {});
  const text = form ? formatShare(value, total) : formatFigure(metric, value);
  const cell = element("td", { "data-v": String(value) }, text);
  if (form === "bar" && value > 0) {
    cell.classList.add("bar");
    cell.style.setProperty("--v", String((100 * value) / total));
  }
  return cell;
}

/**
 * @param {TreeColumn[]} columns
 * @param {TreeNode} node
 * @param {TreeNode} root
 */
function treeRow(columns, node, root) {
  const { address, name, names, source, place } = node.centre;
  const link = reportLink(address, name);
  if (names.length > 1) link.title = names[1];
  const heading = element("th", {}, link, " ", element("small", {}, reportLink(source, place)));
  if (node.folded) heading.append(" ", element("small", {}, "↻ folded"));
  const row = element("tr", { class: node.folded ? "folded" : "" }, heading);
  row.append(...columns.map((column) => treeCell(column, node, root)));
  row.style.setProperty("--d", String(node.depth));
  return row;
}

/** @param {HTMLTableElement} table */
async function startCostTree(table) {
  const data = await loadData("profplugTree");
  const deciding = data.metrics.find(({ name }) => name === data.firstMetric)?.column ?? 0;

  const narrowing = new Narrowing(table, data, [data], (root, nodeCount) => {
    const turned = root instanceof TurnedNode;
    const columns = treeColumns(data, turned);
    /** @type {(node: TreeNode, parentId: string) => Branch} */
    const branchOf = (node, parentId) => {
      const id = branchId(parentId, node.centre.tag);
      /** @type {{row?: HTMLTableRowElement, children?: Branch[]}} */
      const made = {};
      const makeRow = () => {
        const row = treeRow(columns, node, root);
        row.addEventListener("click", () => narrowing.offer(node.centre));
        return row;
      };
      return {
        id,
        row: () => (made.row ??= makeRow()),
        children: () => (made.children ??= node.children.map((child) => branchOf(child, id))),
        open: nodeCount <= SMALL_TREE || node.inherited[deciding] >= OPEN_SHARE * root.inherited[deciding],
      };
    };
    const first = element("th", { class: "text" }, turned ? "Centre, then its callers" : "Centre");
    table.rows[0].replaceChildren(first, ...columns.map(({ heading }) => element("th", {}, heading)));
    tableView.roots = [branchOf(root, "")];
    tableView.show();
  });
  const tableView = new TableView(table, 0, []);
}
