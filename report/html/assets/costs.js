/* The tree of costs, as the reader has narrowed it or turned it over. It follows Note [Narrowing], and
 * pp_bottom_up_tree(), so that the figures are those of --focus, --ignore, --hide and --bottom-up. */
/* exported SMALLER_CALLS, centresOf, costTree, TurnedNode, nodeAt, pathOf */
"use strict";

/**
 * @typedef {object} Centre
 * @property {string} tag
 * @property {string} name Its brief title.
 * @property {string[]} names All that it goes by, from the briefest.
 * @property {number} hue
 * @property {string} address Of its callers and callees.
 * @property {string} place
 * @property {string} source The address of that place.
 */

/** @typedef {{focus: Set<Centre> | null, ignore: Set<Centre>, hide: Set<Centre>}} Filters */
/** @typedef {CostNode | TurnedNode} TreeNode */

/** @type {Centre} */
const SMALLER_CALLS = { tag: "_", name: "(smaller calls)", names: [], hue: 0, address: "", place: "", source: "" };

/**
 * @param {StoredTree[]} trees
 * @returns {Centre[]}
 */
function centresOf(trees) {
  return trees.flatMap((tree) => tree.centres).map(([tag, name, hue, address, place, source, ...otherNames]) => {
    return { tag, name, names: [name, ...otherNames], hue, address, place, source };
  });
}

/**
 * @param {number[]} sums
 * @param {number[]} figures
 */
function addFigures(sums, figures) {
  for (let column = 0; column < figures.length; column++) sums[column] += figures[column];
}

/**
 * By time, then by bytes, then by entries.
 * @param {TreeNode} a
 * @param {TreeNode} b
 */
function dearestFirst(a, b) {
  return b.inherited[1] - a.inherited[1] || b.inherited[2] - a.inherited[2] || b.inherited[0] - a.inherited[0];
}

/** A calling context, or a centre that is folded at one. */
class CostNode {
  /**
   * @param {Centre} centre
   * @param {CostNode | undefined} parent
   * @param {boolean} folded
   * @param {number} columns
   */
  constructor(centre, parent, folded, columns) {
    this.centre = centre;
    this.parent = parent;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
    this.folded = folded;
    /** @type {number[]} Never what is folded there: that is its folded children's. */
    this.self = new Array(columns).fill(0);
    this.inherited = [...this.self];
    /** @type {CostNode[]} */
    this.children = [];
    /** The filters keep its stack, or one that leads through it. */
    this.kept = false;
  }

  /** @param {number} column */
  foldedIn(column) {
    return this.children.reduce((sum, child) => sum + (child.folded ? child.self[column] : 0), 0);
  }

  /**
   * What it inherits from marked nodes, each stack counted once.
   * @param {Set<Centre>} marked
   * @param {number} column
   */
  markedCost(marked, column) {
    let sum = 0;
    for (let pending = [/** @type {CostNode} */ (this)], node; (node = pending.pop()); ) {
      if (marked.has(node.centre)) sum += node.inherited[column];
      else for (const child of node.children) pending.push(child);
    }
    return sum;
  }
}

/**
 * Adds up stored trees in one. A node's figures are the first tree's, and with a second tree also that one's, and
 * then how far apart the two are.
 * @param {StoredTree[]} trees
 * @param {Centre[]} centres
 * @param {number} columns Of each stored tree.
 * @param {Filters} filters
 * @returns {CostNode[]} Parents before their children.
 */
function costTree(trees, centres, columns, { focus, ignore, hide }) {
  const width = trees.length > 1 ? 3 * columns : columns;
  const nodes = [new CostNode(centres[0], undefined, false, width)];
  /** @type {Map<number, number>} From a node's index and a centre's to the index of that child. */
  const children = new Map();

  trees.forEach((tree, order) => {
    /** @type {{index: number, focused: boolean, ignored: boolean}[]} */
    const path = [];
    for (const [signedDepth, number, ...figures] of tree.nodes) {
      const [depth, centre] = [Math.abs(signedDepth), centres[number] ?? SMALLER_CALLS];
      const above = path[depth - 1] ?? { index: 0, focused: !focus, ignored: false };
      const here = { ...above };
      const hidden = depth > 0 && hide.has(centre);
      here.focused ||= Boolean(focus?.has(centre));
      here.ignored ||= ignore.has(centre);
      path[depth] = here;
      if (here.ignored) continue;
      // Once what stood between them is hidden, a folded centre is its own caller.
      if (!hidden && centre !== nodes[above.index].centre) {
        const key = above.index * (centres.length + 1) + number + 1;
        here.index = children.get(key) ?? nodes.length;
        nodes[here.index] ??= new CostNode(centre, nodes[above.index], signedDepth < 0, width);
        children.set(key, here.index);
      }
      if (!here.focused) continue;
      const node = nodes[here.index];
      node.kept = true;
      if (hidden) figures[0] = 0; // its entries are not its caller's
      figures.forEach((figure, column) => (node.self[order * columns + column] += figure));
    }
  });

  for (const node of [...nodes].reverse()) {
    for (let column = 2 * columns; column < width; column++) {
      node.self[column] = Math.abs(node.self[column - 2 * columns] - node.self[column - columns]);
    }
    addFigures(node.inherited, node.self);
    node.children.reverse().sort(dearestFirst);
    if (!node.kept || !node.parent) continue;
    node.parent.kept = true;
    node.parent.children.push(node);
    addFigures(node.parent.inherited, node.inherited);
  }
  return nodes.filter((node) => node.kept || !node.parent);
}

/**
 * A node of the tree turned over: its children are its callers, and it inherits what the centre at the top of its
 * branch did itself. The whole can be far larger than the tree, so children are made when they are asked for.
 */
class TurnedNode {
  /**
   * @param {Centre} centre
   * @param {TurnedNode | undefined} parent
   * @param {{next: CostNode | undefined, figures: number[]}[]} stacks Those that end this way, each with the caller
   *   that comes next.
   */
  constructor(centre, parent, stacks) {
    this.centre = centre;
    this.parent = parent;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
    this.folded = false;
    this.stacks = stacks;
    this.inherited = stacks[0].figures.map(() => 0);
    for (const { figures } of stacks) addFigures(this.inherited, figures);
    /** @type {TurnedNode[] | undefined} */
    this.callers = undefined;
  }

  /** @param {CostNode[]} nodes From costTree(). */
  static of(nodes) {
    const costly = nodes.filter((node) => !node.parent || node.self.some(Boolean));
    return new TurnedNode(nodes[0].centre, undefined, costly.map((node) => ({ next: node, figures: node.self })));
  }

  /** @returns {TurnedNode[]} */
  get children() {
    if (this.callers) return this.callers;
    /** @type {Map<Centre, TurnedNode["stacks"]>} */
    const groups = new Map();
    for (const { next, figures } of this.stacks) {
      if (!next?.parent) continue;
      if (!groups.has(next.centre)) groups.set(next.centre, []);
      groups.get(next.centre)?.push({ next: next.parent, figures });
    }
    this.callers = [...groups].map(([centre, stacks]) => new TurnedNode(centre, this, stacks));
    return this.callers.sort(dearestFirst);
  }

  /**
   * @param {Set<Centre>} marked
   * @param {number} column
   */
  markedCost(marked, column) {
    if (marked.has(this.centre)) return this.inherited[column];
    let sum = 0;
    for (const { next, figures } of this.stacks) {
      let caller = next;
      while (caller?.parent && !marked.has(caller.centre)) caller = caller.parent;
      if (caller?.parent) sum += figures[column];
    }
    return sum;
  }
}

/**
 * The tags on the way to a node.
 * @param {TreeNode} node
 */
function pathOf(node) {
  const tags = [];
  for (let step = node; step.parent; step = step.parent) tags.push(step.centre.tag);
  return tags.reverse().join(".");
}

/**
 * The node that a path leads to, or the last that is on its way.
 * @param {TreeNode} root
 * @param {string} path
 */
function nodeAt(root, path) {
  let node = root;
  for (const tag of path.split(".")) {
    const child = /** @type {TreeNode[]} */ (node.children).find(({ centre }) => centre.tag === tag);
    if (!child) break;
    node = child;
  }
  return node;
}
