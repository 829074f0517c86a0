/* Syntax colours. Each <tbody> of a listing is coloured when it comes near the screen. */
/* global element */
/* exported colourLines */
"use strict";

// Longer lines are data, and Prism's patterns can take quadratic time on them.
const LONGEST_COLOURED_LINE = 1000;

/**
 * A line's text is the first node of its third cell, and may end with the newline that ends the row.
 * @param {HTMLTableRowElement} row
 */
function lineNode(row) {
  const node = row.cells[2].firstChild;
  return node instanceof Text && node.length <= LONGEST_COLOURED_LINE ? node : null;
}

/**
 * A block comment is open if the next delimiter closes one.
 * @param {Element} body
 */
function startsInComment(body) {
  const isExcerpt = body.closest(".excerpts");
  for (let next = /** @type {Element | null} */ (body); next; next = next.nextElementSibling) {
    const delimiter = /\/\*|\*\/(?![*"])/.exec(next.textContent ?? "");
    if (delimiter || isExcerpt) return delimiter?.[0] === "*/";
  }
  return false;
}

/**
 * Adds tokens to the last of `lines`, and starts another at each newline.
 * @param {import("prismjs").TokenStream} tokens
 * @param {string} kind
 * @param {(Node | string)[][]} lines
 */
function addTokens(tokens, kind, lines) {
  if (Array.isArray(tokens)) {
    for (const token of tokens) addTokens(token, kind, lines);
  } else if (typeof tokens !== "string") {
    addTokens(tokens.content, tokens.type, lines);
  } else {
    const isPlain = ["", "punctuation", "operator"].includes(kind);
    tokens.split("\n").forEach((text, index) => {
      if (index > 0) lines.push([]);
      if (text) lines[lines.length - 1].push(isPlain ? text : element("span", { class: `t-${kind}` }, text));
    });
  }
}

/**
 * @param {HTMLTableSectionElement} body
 * @param {string} language
 */
function colourLines(body, language) {
  const grammar = window.Prism.languages?.[language]; // a build may lack Prism
  if (!grammar) return;
  const nodes = [...body.rows].map(lineNode);
  const opening = language !== "fortran" && startsInComment(body) ? "/*" : "";
  const text = [opening, ...nodes.map((node) => node?.data.replace(/\n$/, "") ?? "")].join("\n");

  /** @type {(Node | string)[][]} */
  const lines = [[]];
  addTokens(window.Prism.tokenize(text, grammar), "", lines);
  nodes.forEach((node, index) => {
    if (lines[index + 1].length > 0) node?.replaceWith(...lines[index + 1]);
  });
}
