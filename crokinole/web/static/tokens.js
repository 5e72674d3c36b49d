// How a side is shown. Each has a shape as well as a colour.
// A side here is { name, color, paint, index }.

import { acting, button, capital, h } from "./dom.js";

const CORNERS = [28, 4, 6, 5];
const SHORT_NAME = 9;

// Green is most of a colour's brightness.
export const inkOn = (paint) => (parseInt(paint.slice(3, 5), 16) > 135 ? "#16130e" : "#fff");

export function shapeOf(side, [x, y], radius) {
  const corners = CORNERS[side.index % CORNERS.length];
  const reach = radius / Math.cos(Math.PI / corners) ** 0.75;
  return Array.from({ length: corners }, (_, n) => {
    const angle = (2 * Math.PI * (n + 0.5)) / corners;
    return [x + reach * Math.sin(angle), y + reach * Math.cos(angle)];
  }).join(" ");
}

export function token(side) {
  return h("svg.token", { viewBox: "-12 -12 24 24", "aria-hidden": "true" }, h("polygon", { points: shapeOf(side, [0, 0], 9.5), fill: side.paint }));
}

export const sidesOf = (game) => game.sides.map((side, index) => ({ ...side, paint: game.paints[index], index }));

export function nameOf(color, game) {
  const side = game && game.sides.find((other) => other.color === color);
  return side ? side.name : capital(color);
}

// Where the height is fixed, a long name takes two smaller lines.
export const compactName = (name) => h(name.length > SHORT_NAME ? "span.name.long" : "span.name", {}, name);

// A side's line in a round: who, the 20s that were lifted out, and the total. Quick taps all count.
export function sideRow(side, { note, twenties, count, edit }) {
  const who = [compactName(side.name), h("small", {}, note)];
  const step = (sign, word, by) =>
    h("button", { type: "button", "aria-label": `${word} 20 for ${side.color}`, disabled: by < 0 && !twenties,
      onclick: (event) => acting(() => count(by))(event) }, sign);
  return h("div.side", {}, token(side),
    edit ? button(who, edit, "name.who", { "aria-label": `Change the ${side.color} side` }) : h("span.who", {}, who),
    h("div.stepper", {}, step("−", "Strike a", -1), h("output", {}, twenties, h("small", {}, "× 20")), step("+", "Add a", 1)),
    h("strong.total", {}, side.total));
}
