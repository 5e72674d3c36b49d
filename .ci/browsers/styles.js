// What a style sheet uses that is too new.

import postcss from "postcss";
import { child, data, isTooNew } from "./floor.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const FUNCTIONS = [types, types.color, types.gradient, types["transform-function"]];
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

// A gap, `start` and `end` are old only on a grid: one that this rule makes, or another rule for
// the same selector.
function gridSelectors(root) {
  const grids = new Set();
  root.walkDecls("display", ({ value, parent }) => {
    if (value.endsWith("grid")) parent.selectors.forEach((selector) => grids.add(selector));
  });
  return grids;
}

function checkDeclaration({ prop, value, parent }, grids, report) {
  const property = child(properties, prop);
  const sibling = (name) => parent.nodes.find((node) => node.prop === name);
  if (
    /^(row-|column-)?gap$/.test(prop) ||
    (/^(align|justify)-(content|items)$/.test(prop) && ["start", "end"].includes(value))
  ) {
    const display = sibling("display");
    const isGrid = display
      ? display.value.endsWith("grid")
      : parent.selectors.every((selector) => grids.has(selector));
    return isGrid || report(`${prop} on what may not be a grid`);
  }
  if (prop === "cursor") return; // a phone has none
  if (isTooNew(property, sibling(`-webkit-${prop}`))) report(prop);
  const bare = value.replace(/"[^"]*"|url\([^)]*\)/g, "");
  for (const word of all(bare, /(?<![\w#-])([a-z][a-z-]*)(?![\w(-])/g)) {
    if (isTooNew(child(property, word))) report(`${prop}: ${word}`);
  }
  for (const name of all(bare, /([a-z-]+)\(/g)) {
    if (FUNCTIONS.some((kind) => isTooNew(child(kind, name)))) report(`${name}()`);
  }
  all(bare, /\d([dsl]v(?:[whib]|min|max)|v[ib]|cq(?:[whib]|min|max)|r?lh)\b/g).forEach((unit) =>
    report(`the unit ${unit}`),
  );
}

export function checkStyles(source) {
  const root = postcss.parse(source);
  const [found, grids] = [[], gridSelectors(root)];
  root.walk((node) => {
    const report = (what) => found.push({ line: node.source.start.line, what });
    if (node.type === "decl") checkDeclaration(node, grids, report);
    if (node.type === "rule") {
      all(node.selector, /::?([a-z-]+)/g)
        .filter((name) => isTooNew(child(selectors, name)))
        .forEach((name) => report(`:${name}`));
      if (/:not\([^)]*,/.test(node.selector)) report(":not() of a list");
      if (node.parent.type === "rule") report("nesting");
    }
    if (node.type === "atrule") {
      if (isTooNew(child(atRules, node.name))) report(`@${node.name}`);
      if (node.name === "media" && /[<>]/.test(node.params)) report("a range in @media");
      all(node.params, /\((?:min-|max-)?([a-z-]+)/g)
        .filter((name) => isTooNew(child(atRules.media, name)))
        .forEach((name) => report(`@media (${name})`));
    }
  });
  return found;
}
