/* The flame graph. Only frames wide enough to see are made, so its cost does not depend on the tree's size. */
/* global costTree, element, findOne, findAll, formatBytes, formatShare, loadData, reportUrl, timeText */
/* exported startFlame */
"use strict";

const FRAME_HEIGHT = 20;
const NARROWEST_FRAME = 2;
const NARROWEST_NAME = 24;
const CHARACTER_WIDTH = 6.5;

/**
 * Scopes are dropped before the end of a name is, since the end tells frames apart.
 * @param {string} name
 * @param {number} width
 */
function nameToFit(name, width) {
  const scope = /^\w+::/;
  while (name.length * CHARACTER_WIDTH > width && scope.test(name)) name = name.replace(scope, "");
  return name;
}

class FlameGraph {
  /**
   * @param {HTMLElement} view
   * @param {TreeData} data
   * @param {Metric} metric
   */
  constructor(view, data, metric) {
    this.data = data;
    this.metric = metric;
    this.nodes = costTree(data);
    this.root = this.nodes[0];
    this.zoomed = this.root;
    this.selected = this.root;
    this.canvas = findOne(view, ".frames", HTMLElement);
    this.detail = findOne(view, ".frame-detail", HTMLElement);
    this.filter = findOne(view, "[type=search]", HTMLInputElement);
    this.status = findOne(view, "output", HTMLOutputElement);
    /** @type {Map<CostNode, HTMLElement>} Parents before children, and siblings from the left. */
    this.frames = new Map();
  }

  /** @param {CostNode} node */
  describe(node) {
    /** @type {(value: number) => string} */
    const text = (value) =>
      ({ time: timeText(this.data, value), bytes: formatBytes(value), entries: `${value} entries` })[this.metric];
    const value = node.inherited[this.metric];
    const share = formatShare(value, this.root.inherited[this.metric]);
    if (this.data.bottomUp) return `${text(value)} (${share})`;
    return `${text(value)} inherited (${share}), ${text(node.self[this.metric])} self`;
  }

  /** @param {CostNode} node */
  isMarked(node) {
    return this.filter.value !== "" && node.name.toLowerCase().includes(this.filter.value.toLowerCase());
  }

  /** The share of the whole under marked frames, each counted once. */
  markedShare() {
    let sum = 0;
    let inside = Infinity;
    for (const node of this.nodes) {
      if (node.depth > inside) continue;
      inside = this.isMarked(node) ? node.depth : Infinity;
      if (inside < Infinity) sum += node.inherited[this.metric];
    }
    return formatShare(sum, this.root.inherited[this.metric]);
  }

  /**
   * @param {CostNode} node
   * @param {number} left
   * @param {number} width
   */
  addFrame(node, left, width) {
    const name = node.folded ? `↻ ${node.name}` : node.name;
    const frame = element("div", { role: "treeitem", "aria-level": String(node.depth + 1) });
    frame.id = `frame-${this.frames.size}`;
    frame.ariaLabel = `${name}: ${this.describe(node)}`;
    frame.textContent = width >= NARROWEST_NAME ? nameToFit(name, width) : "";
    frame.style.cssText = `left:${left}px;width:${width}px;top:${node.depth * FRAME_HEIGHT}px;--hue:${node.hue}`;
    frame.classList.toggle("ancestor", node.depth < this.zoomed.depth);
    frame.classList.toggle("marked", this.isMarked(node));
    frame.addEventListener("mouseenter", () => this.showDetail(node));
    frame.addEventListener("click", () => this.zoom(node));
    this.frames.set(node, frame);
  }

  draw() {
    const width = this.canvas.clientWidth;
    const scale = width / this.zoomed.inherited[this.metric];
    this.frames.clear();
    const stack = [this.zoomed];
    for (let node = this.zoomed.parent; node; node = node.parent) stack.push(node);
    for (const node of stack.reverse()) this.addFrame(node, 0, width);

    // The list grows as it is walked, a level at a time.
    const placed = [{ node: this.zoomed, left: 0 }];
    for (const parent of placed) {
      let left = parent.left;
      const children = parent.node.children.filter((node) => node.inherited[this.metric] * scale >= NARROWEST_FRAME);
      for (const node of children.sort((a, b) => b.inherited[this.metric] - a.inherited[this.metric])) {
        this.addFrame(node, left, node.inherited[this.metric] * scale);
        placed.push({ node, left });
        left += node.inherited[this.metric] * scale;
      }
    }
    this.canvas.replaceChildren();
    for (const frame of this.frames.values()) this.canvas.append(frame);
    this.canvas.style.height = `${(placed[placed.length - 1].node.depth + 1) * FRAME_HEIGHT}px`;
    this.canvas.classList.toggle("marking", this.filter.value !== "");
    this.status.value = this.filter.value ? `Marked: ${this.markedShare()}` : "";
    this.select(this.frames.has(this.selected) ? this.selected : this.zoomed);
  }

  /** @param {CostNode} node */
  showDetail(node) {
    const name = node.address ? element("a", { href: reportUrl(node.address) }, node.name) : node.name;
    this.detail.replaceChildren(name, ` · ${this.describe(node)}`);
  }

  /** @param {CostNode} node One that has a frame. */
  select(node) {
    this.frames.get(this.selected)?.removeAttribute("aria-selected");
    this.selected = node;
    this.frames.get(node)?.setAttribute("aria-selected", "true");
    this.canvas.setAttribute("aria-activedescendant", this.frames.get(node)?.id ?? "");
    this.showDetail(node);
  }

  /** @param {CostNode} node */
  zoom(node) {
    this.zoomed = this.selected = node;
    this.draw();
  }

  /** @param {Metric} metric */
  setMetric(metric) {
    this.metric = metric;
    while (this.zoomed.parent && this.zoomed.inherited[metric] === 0) this.zoomed = this.zoomed.parent;
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const shown = [...this.frames.keys()];
    const level = shown.filter((node) => node.depth === this.selected.depth);
    /** @type {Record<string, CostNode | undefined>} */
    const moves = {
      ArrowUp: this.selected.parent,
      ArrowDown: shown.find((node) => node.parent === this.selected),
      ArrowLeft: level[level.indexOf(this.selected) - 1],
      ArrowRight: level[level.indexOf(this.selected) + 1],
    };
    if (event.key === "Enter") this.zoom(this.selected);
    else if (event.key === "Escape") this.zoom(this.root);
    else if (event.key in moves && !event.altKey) this.select(moves[event.key] ?? this.selected);
    else return;
    event.preventDefault();
    this.frames.get(this.selected)?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {HTMLElement} view */
async function startFlame(view) {
  const data = await loadData("profplugTree");
  const graph = new FlameGraph(view, data, data.firstMetric);
  const offered = { time: data.timed, bytes: data.hasBytes && graph.root.inherited.bytes > 0, entries: true };
  for (const choice of findAll(view, "[name=metric]", HTMLInputElement)) {
    const metric = /** @type {Metric} */ (choice.value);
    choice.disabled = !offered[metric];
    choice.checked = metric === graph.metric;
    choice.addEventListener("change", () => graph.setMetric(metric));
    if (metric === "time" && data.countsEvents) choice.nextSibling?.replaceWith(" Events");
  }
  findOne(view, ".reset", HTMLButtonElement).addEventListener("click", () => graph.zoom(graph.root));
  graph.filter.addEventListener("input", () => graph.draw());
  graph.canvas.addEventListener("keydown", (event) => graph.onKey(event));
  graph.canvas.addEventListener("mouseleave", () => graph.showDetail(graph.selected));
  addEventListener("resize", () => graph.draw());
  addEventListener("hashchange", () => graph.draw());
  graph.draw();
}
