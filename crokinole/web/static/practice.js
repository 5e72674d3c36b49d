// Practice at the hole: the count, the streak, and which way the misses fall.

import { button, h } from "./dom.js";
import { capitalize } from "./words.js";

export function practicePanel({ twenties, streak, best_streak: best, last, misses, habit }) {
  const way = (name) =>
    h(
      `span.way-${name}`,
      { "aria-current": last === name && "true" },
      h("b", misses[name]),
      h("small", capitalize(name)),
    );
  return h(
    "section.practice",
    { "aria-label": "Practice" },
    h(
      "div",
      h("h1", "Practice"),
      h("p", h("strong.points", twenties.made), ` of ${twenties.tried}`),
      h("p.hint", twenties.tried > 0 ? `${twenties.percent}% sunk` : "Shoot at the hole."),
      h("p", h("b", streak), " in a row", h("small", `, at best ${best}`)),
      h("p.hint", habit),
    ),
    h(
      "div.compass",
      ["long", "left", "right", "short"].map(way),
      h("span.hole", { "aria-current": last === "twenty" && "true" }, "20"),
    ),
  );
}

export const practiceButtons = (postLive) =>
  h(
    "div.even",
    button("Start again", () => postLive("practice", { on: true })),
    button("Stop practising", () => postLive("practice", { on: false })),
  );
