/* The cost tree: its nodes, and the table that shows them. */
/* global TableView, element, formatBytes, formatShare, formatTime, loadData, reportUrl */
/* exported costTree, startCostTree, timeText */
"use strict";

/** @typedef {"time" | "bytes" | "entries"} Metric */

/**
 * @typedef {object} CostNode
 * @property {string} name
 * @property {string} address Of its callers and callees; may be empty.
 * @property {number} hue
 * @property {number} depth
 * @property {boolean} folded
 * @property {Record<Metric, number>} self
 * @property {Record<Metric, number>} inherited
 * @property {CostNode | undefined} parent
 * @property {CostNode[]} children
 */

// In a tree of more nodes than this, only those with at least that share of the whole start open.
const SMALL_TREE = 100;
const OPEN_SHARE = 0.1;

/**
 * @param {TreeData} data
 * @returns {CostNode[]} In preorder.
 */
function costTree(data) {
  /** @type {CostNode[]} */
  const path = [];
  const nodes = data.nodes.map(([depth, centre, entries, time = 0, bytes = 0, folded]) => {
    const [name, address, hue] = data.centres[centre] ?? ["(smaller calls)", "", 0];
    const parent = path[depth - 1];
    const self = { time, bytes, entries };
    const inherited = { ...self };
    path[depth] = { name, address, hue, depth, folded: Boolean(folded), self, inherited, parent, children: [] };
    parent?.children.push(path[depth]);
    return path[depth];
  });
  for (const { parent, inherited } of [...nodes].reverse()) {
    if (!parent) continue;
    parent.inherited.time += inherited.time;
    parent.inherited.bytes += inherited.bytes;
    parent.inherited.entries += inherited.entries;
  }
  return nodes;
}

/**
 * @param {TreeData} data
 * @param {number} time
 */
function timeText(data, time) {
  return data.countsEvents ? String(time) : formatTime(time);
}

/**
 * The same cells as tree.c writes.
 * @param {TreeData} data
 * @param {CostNode} node
 * @param {CostNode} root
 */
function treeRow(data, node, root) {
  const { self, inherited, folded } = node;
  const name = element("th", {}, node.address ? element("a", { href: reportUrl(node.address) }, node.name) : node.name);
  if (folded) name.append(" ", element("small", {}, "↻ folded"));
  const entries = element("td", {}, String(data.bottomUp ? inherited.entries : self.entries));
  const row = element("tr", { class: folded ? "folded" : "" }, name, entries);
  row.style.setProperty("--d", String(node.depth));

  /** @type {(value: number, text: string) => HTMLElement} */
  const cell = (value, text) => element("td", { "data-v": String(value) }, text);
  /** @type {typeof cell} */
  const inheritedCell = (value, text) => (folded ? element("td", {}) : cell(value, text));
  if (data.timed) {
    const total = root.inherited.time;
    const share = inheritedCell(inherited.time, formatShare(inherited.time, total));
    share.classList.toggle("bar", inherited.time > 0);
    share.style.setProperty("--v", String((100 * inherited.time) / total));
    if (!data.bottomUp) row.append(cell(self.time, formatShare(self.time, total)));
    row.append(inheritedCell(inherited.time, timeText(data, inherited.time)), share);
  }
  if (data.hasBytes) {
    if (!data.bottomUp) row.append(cell(self.bytes, formatBytes(self.bytes)));
    row.append(inheritedCell(inherited.bytes, formatBytes(inherited.bytes)));
  }
  return row;
}

/** @param {HTMLTableElement} table */
async function startCostTree(table) {
  const data = await loadData("profplugTree");
  const nodes = costTree(data);
  const root = nodes[0];
  const metric = data.firstMetric;
  /** @type {Branch[][]} */
  const levels = [[]];
  for (const node of nodes) {
    /** @type {HTMLTableRowElement | undefined} */
    let row;
    /** @type {Branch} */
    const branch = {
      row: () => (row ??= treeRow(data, node, root)),
      children: [],
      open: nodes.length <= SMALL_TREE || node.inherited[metric] >= OPEN_SHARE * root.inherited[metric],
    };
    levels[node.depth].push(branch);
    levels[node.depth + 1] = branch.children;
  }
  new TableView(table, levels[0]);
}
