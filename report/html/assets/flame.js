/* The flame graph, of the profile or of its difference from a baseline. Only frames wide enough to see are made, so
 * its cost does not depend on the tree's size. Its keys in the view are metric, zoom and mark. */
/* global Narrowing, TurnedNode, changeView, element, findOne, formatFigure, formatShare, groupDigits, loadData, nodeAt,
   onView, pathOf, reportLink, reportUrl, view */
/* exported startFlame */
"use strict";

const FRAME_HEIGHT = 20;
const NARROWEST_FRAME = 2;
const NARROWEST_NAME = 24;
const NARROWEST_LINK = 60;
const CHARACTER_WIDTH = 6.5;

/**
 * Scopes are dropped before the end of a name is, since the end tells frames apart.
 * @param {string} name
 * @param {number} width
 */
function nameToFit(name, width) {
  const scope = /(?:typename )?\w+::/;
  while (name.length * CHARACTER_WIDTH > width && scope.test(name)) name = name.replace(scope, "");
  return name;
}

class FlameGraph {
  /**
   * @param {HTMLElement} part
   * @param {TreeData} data
   * @param {StoredTree | null} before
   */
  constructor(part, data, before) {
    this.canvas = findOne(part, ".frames", HTMLElement);
    this.detail = findOne(part, ".frame-detail", HTMLElement);
    this.tools = findOne(part, "form", HTMLFormElement);
    this.filter = findOne(part, "[type=search]", HTMLInputElement);
    this.status = findOne(part, "output", HTMLOutputElement);
    this.offered = before ?? data;
    this.metric = this.offered.metrics[0];
    /** How far the baseline's figures are from today's, among a node's; 0 unless this shows a difference. */
    this.baselineOffset = before ? data.columns : 0;
    /** @type {Map<TreeNode, HTMLElement>} Parents before children, and siblings from the left. */
    this.frames = new Map();
    /** @type {Set<Centre>} */
    this.marked = new Set();
    /** @type {TreeNode | undefined} */
    this.selected = undefined;
    /** @type {TreeNode | undefined} */
    this.root = undefined;
    this.narrowing = new Narrowing(part, data, before ? [data, before] : [data], (root) => {
      this.root = root;
      this.draw();
    });
  }

  /** Which of a node's figures its frame's width stands for. */
  get column() {
    return this.metric.column + 2 * this.baselineOffset;
  }

  /** @param {number[]} figures */
  change(figures) {
    return figures[this.metric.column] - figures[this.metric.column + this.baselineOffset];
  }

  /** @param {number} value */
  format(value) {
    return formatFigure(this.metric, value) + (this.metric.name === "entries" ? " entries" : "");
  }

  /** @param {TreeNode} node */
  describeChange(node) {
    /** @type {(change: number) => string} */
    const signed = (change) => ["−", "±", "+"][Math.sign(change) + 1] + this.format(Math.abs(change));
    const [now, before] = [0, this.baselineOffset].map((offset) => node.inherited[this.metric.column + offset]);
    const whole = `${signed(now - before)}${node instanceof TurnedNode || node.folded ? "" : " inherited"}`;
    const own = node instanceof TurnedNode || node.folded ? "" : `, ${signed(this.change(node.self))} self`;
    return `${whole} (${formatFigure(this.metric, before)} → ${formatFigure(this.metric, now)})${own}`;
  }

  /** @param {TreeNode} node */
  describe(node) {
    if (this.baselineOffset) return this.describeChange(node);
    const value = node.inherited[this.column];
    const share = formatShare(value, this.root?.inherited[this.column] ?? 0);
    if (node instanceof TurnedNode) return `${this.format(value)} (${share})`;
    if (node.folded) return `${this.format(value)} self (${share}), folded into ${node.parent?.centre.name}`;
    const foldedIn = node.foldedIn(this.column);
    const folded = foldedIn > 0 ? `, ${this.format(foldedIn)} folded in` : "";
    return `${this.format(value)} inherited (${share}), ${this.format(node.self[this.column])} self${folded}`;
  }

  /**
   * @param {TreeNode} node
   * @param {number} left
   * @param {number} width
   */
  addFrame(node, left, width) {
    const { source, place, hue } = node.centre;
    const name = node.folded ? `↻ ${node.centre.name}` : node.centre.name;
    const frame = element("div", { role: "treeitem", "aria-level": String(node.depth + 1) });
    frame.id = `frame-${this.column}-${this.frames.size}`;
    frame.ariaLabel = `${name}: ${this.describe(node)}`;
    frame.textContent = width >= NARROWEST_NAME ? nameToFit(name, width) : "";
    frame.style.cssText = `left:${left}px;width:${width}px;top:${node.depth * FRAME_HEIGHT}px;--hue:${hue}`;
    frame.classList.toggle("folded", node.folded);
    frame.classList.toggle("marked", this.marked.has(node.centre));
    if (this.baselineOffset) frame.dataset.change = String(Math.sign(this.change(node.inherited)));
    if (source && width >= NARROWEST_LINK) {
      frame.append(element("a", { href: reportUrl(source), tabindex: "-1", title: place, "aria-label": place }));
    }
    frame.addEventListener("mouseenter", () => this.showDetail(node));
    frame.addEventListener("click", (event) => {
      if (event.target !== frame) return;
      if (event.detail === 2) this.openSource(node);
      else this.zoom(node);
    });
    this.frames.set(node, frame);
    return frame;
  }

  /** @param {TreeNode} zoomed */
  addFrames(zoomed) {
    const width = this.canvas.clientWidth;
    const scale = width / zoomed.inherited[this.column];
    const ancestors = [];
    for (let node = zoomed.parent; node; node = node.parent) ancestors.push(node);
    for (const node of ancestors.reverse()) this.addFrame(node, 0, width).className = "ancestor";
    this.addFrame(zoomed, 0, width);

    // The list grows as it is walked, a level at a time.
    const placed = [{ node: zoomed, left: 0 }];
    for (const parent of placed) {
      let left = parent.left;
      const children = /** @type {TreeNode[]} */ (parent.node.children).filter(
        (node) => node.inherited[this.column] * scale >= NARROWEST_FRAME,
      );
      for (const node of children.sort((a, b) => b.inherited[this.column] - a.inherited[this.column])) {
        this.addFrame(node, left, node.inherited[this.column] * scale);
        placed.push({ node, left });
        left += node.inherited[this.column] * scale;
      }
    }
    this.canvas.style.height = `${(placed[placed.length - 1].node.depth + 1) * FRAME_HEIGHT}px`;
  }

  /** Sets the controls as the view has them, and returns the text to mark. */
  showTools() {
    const named = (/** @type {string | null} */ name) => this.offered.metrics.find((metric) => metric.name === name);
    this.metric = named(view.get("metric")) ?? named(this.offered.firstMetric) ?? this.metric;
    findOne(this.tools, `[value=${this.metric.name}]`, HTMLInputElement).checked = true;
    this.filter.value = view.get("mark") ?? "";
    return this.filter.value.trim().toLowerCase();
  }

  draw() {
    if (!this.root || this.canvas.clientWidth === 0) return;
    const mark = this.showTools();
    const isMarked = (/** @type {Centre} */ { names }) => names.some((name) => name.toLowerCase().includes(mark));
    this.marked = new Set(mark ? this.narrowing.centres.filter(isMarked) : []);
    let zoomed = nodeAt(this.root, view.get("zoom") ?? "");
    while (zoomed.parent && zoomed.inherited[this.column] === 0) zoomed = zoomed.parent;

    this.frames.clear();
    this.addFrames(zoomed);
    this.canvas.replaceChildren();
    for (const frame of this.frames.values()) this.canvas.append(frame);
    this.canvas.classList.toggle("marking", mark !== "");
    const share = mark && formatShare(zoomed.markedCost(this.marked, this.column), zoomed.inherited[this.column]);
    this.status.value = share && `Marked: ${share}${zoomed.parent ? " of the zoom" : ""}`;
    this.select(this.selected && this.frames.has(this.selected) ? this.selected : zoomed);
  }

  /** @param {TreeNode} node */
  showDetail(node) {
    const { address, name, source, place } = node.centre;
    const figures = element("span", {}, ` · ${this.describe(node)}`);
    groupDigits(figures);
    this.detail.replaceChildren(reportLink(address, name), figures);
    if (place) this.detail.append(" · ", reportLink(source, place));
  }

  /** @param {TreeNode} node One that has a frame. */
  select(node) {
    if (this.selected) this.frames.get(this.selected)?.removeAttribute("aria-selected");
    this.selected = node;
    this.frames.get(node)?.setAttribute("aria-selected", "true");
    this.canvas.setAttribute("aria-activedescendant", this.frames.get(node)?.id ?? "");
    this.showDetail(node);
  }

  /** @param {TreeNode} node */
  zoom(node) {
    this.select(node);
    if (node.parent) this.narrowing.offer(node.centre);
    changeView({ zoom: pathOf(node) });
  }

  /** @param {TreeNode} node */
  openSource(node) {
    if (node.centre.source) location.assign(reportUrl(node.centre.source));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { selected, root } = this;
    if (!selected || !root || event.altKey || event.ctrlKey || event.metaKey) return;
    const shown = [...this.frames.keys()];
    const level = shown.filter((node) => node.depth === selected.depth);
    /** @type {Record<string, TreeNode | undefined>} */
    const moves = {
      ArrowUp: selected.parent,
      ArrowDown: shown.find((node) => node.parent === selected),
      ArrowLeft: level[level.indexOf(selected) - 1],
      ArrowRight: level[level.indexOf(selected) + 1],
    };
    if (event.key === "s") return this.openSource(selected);
    if (event.key === "Enter") this.zoom(selected);
    else if (event.key === "Escape") this.zoom(root);
    else if (event.key in moves) this.select(moves[event.key] ?? selected);
    else return;
    event.preventDefault();
    this.frames.get(this.selected ?? root)?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {HTMLElement} part */
async function startFlame(part) {
  const [data, before] = await Promise.all([
    loadData("profplugTree"),
    part.closest(".difference") && loadData("profplugBefore"),
  ]);
  const graph = new FlameGraph(part, data, before);
  for (const { name, title } of graph.offered.metrics) {
    const choice = element("input", { type: "radio", name: "metric", value: name });
    choice.addEventListener("change", () => changeView({ metric: name }));
    findOne(part, "fieldset", HTMLFieldSetElement).append(element("label", {}, choice, ` ${title}`));
  }
  findOne(part, ".reset", HTMLButtonElement).addEventListener("click", () => graph.root && graph.zoom(graph.root));
  graph.tools.addEventListener("submit", (event) => event.preventDefault());
  graph.filter.addEventListener("input", () => changeView({ mark: graph.filter.value }));
  graph.canvas.addEventListener("keydown", (event) => graph.onKey(event));
  graph.canvas.addEventListener("mouseleave", () => graph.selected && graph.showDetail(graph.selected));
  addEventListener("resize", () => graph.draw());
  onView(part, ["metric", "zoom", "mark"], () => graph.draw());
}
