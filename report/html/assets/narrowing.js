/* The tools that narrow a tree and turn it over. Their keys in the view are focus, ignore and hide, each any number of
 * patterns, and turned, 1 or 0. A pattern is a glob as on the command line, or a dot and a centre's tag. */
/* global SMALLER_CALLS, TurnedNode, centresOf, changeView, costTree, element, findAll, findOne, onView, view */
/* exported Narrowing */
"use strict";

const FILTER_KEYS = ["focus", "ignore", "hide"];
const NARROWING_KEYS = [...FILTER_KEYS, "turned"];

/**
 * Null if the glob is not well formed, as with [z-a].
 * @param {string} glob
 */
function globExpression(glob) {
  const source = glob.replace(/\[(!?)([^\]\\]+)\]|\W/gs, (part, negated, members) =>
    members ? `[${negated && "^"}${members}]` : ({ "*": ".*", "?": "." })[part] ?? `\\${part}`,
  );
  try {
    return new RegExp(`^${source}$`, "s");
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  }
}

class Narrowing {
  /**
   * @param {Element} part Any of the page that has the tools.
   * @param {TreeData} data
   * @param {StoredTree[]} trees
   * @param {(root: TreeNode, nodeCount: number) => void} show Called with the tree, whenever that is another.
   */
  constructor(part, data, trees, show) {
    this.page = part.closest(".page") ?? part;
    this.data = data;
    this.centres = centresOf(trees);
    this.input = findOne(this.page, ".narrowing [type=text]", HTMLInputElement);
    this.turn = findOne(this.page, ".narrowing [type=checkbox]", HTMLInputElement);

    for (const button of findAll(this.page, ".narrowing button", HTMLButtonElement)) {
      button.addEventListener("click", () => this.add(button.value));
    }
    this.input.addEventListener("keydown", (event) => event.key === "Enter" && this.add("focus"));
    this.turn.addEventListener("change", () => {
      const turned = this.turn.checked === data.bottomUp ? "" : String(Number(this.turn.checked));
      changeView({ turned, zoom: "", folds: "", all: "", ...(part.matches("table") && { sort: "" }) });
    });
    onView(part, NARROWING_KEYS, () => {
      const [focus, ignore, hide] = FILTER_KEYS.map((key) => new Set(view.getAll(key).flatMap((p) => this.matches(p))));
      const filters = { focus: view.has("focus") ? focus : null, ignore, hide };
      const nodes = costTree(trees, this.centres, data.columns, filters);
      this.turn.checked = view.has("turned") ? view.get("turned") === "1" : data.bottomUp;
      this.showFilters(trees.some((tree) => tree.nodes.some(([, centre]) => centre < 0)));
      show(this.turn.checked ? TurnedNode.of(nodes) : nodes[0], nodes.length);
    });
  }

  /**
   * Makes a centre the one that the buttons act on.
   * @param {Centre} centre
   */
  offer(centre) {
    this.input.value = centre.names[0] ?? "";
  }

  /** @param {string} pattern */
  matches(pattern) {
    const glob = globExpression(pattern);
    return this.centres.filter(
      ({ tag, names }) => pattern === `.${tag}` || names.some((name) => name === pattern || glob?.test(name)),
    );
  }

  /** @param {string} key */
  add(key) {
    const text = this.input.value.trim();
    if (!text) return this.input.focus();
    const named = this.centres.find(({ name }) => name === text);
    this.input.value = "";
    changeView({ [key]: [...new Set([...view.getAll(key), named ? `.${named.tag}` : text])], zoom: "" });
  }

  /**
   * A filter, as the button that takes it away.
   * @param {string} key
   * @param {string} pattern
   */
  filterButton(key, pattern) {
    const matches = this.matches(pattern);
    const name = pattern === `.${matches[0]?.tag}` ? matches[0].name : pattern;
    const remark = matches.length > 0 ? "" : " (matches no whole name)";
    const button = element("button", { type: "button", title: "Remove this filter" }, `${key} ${name}${remark}`);
    const others = view.getAll(key).filter((other) => other !== pattern);
    button.addEventListener("click", () => changeView({ [key]: others }));
    return button;
  }

  /** @param {boolean} incomplete Some nodes were too small to keep. */
  showFilters(incomplete) {
    const list = findOne(this.page, ".filters", HTMLElement);
    list.replaceChildren(...FILTER_KEYS.flatMap((key) => view.getAll(key).map((p) => this.filterButton(key, p))));
    if (view.has("focus") || view.has("ignore")) list.append("Figures and shares are of the stacks that are left. ");
    if (incomplete && list.hasChildNodes()) list.append(`Filters cannot see into ${SMALLER_CALLS.name}.`);
    for (const hint of findAll(this.page, ".top-down, .bottom-up", HTMLElement)) {
      hint.hidden = hint.matches(".bottom-up") !== this.turn.checked;
    }
    // The cost tree and the flame graph lead to each other, as they are narrowed.
    const query = new URLSearchParams([...view].filter(([key]) => NARROWING_KEYS.includes(key)));
    for (const link of findAll(this.page, "h1 > a", HTMLAnchorElement)) {
      link.hash = link.hash.slice(1).split("?")[0] + (String(query) && `?${query}`);
    }
  }
}
