// The menus of the sides' colours. No two of them ever show the same one.

import { state } from "../api.js";
import { select } from "../dom.js";
import { capitalize } from "../words.js";

/** @typedef {{ sides: { color: string }[], paints: string[] }} Game */

/**
 * A side that takes another's colour gives it its own.
 * @param {HTMLSelectElement[]} menus
 */
function swapOnClash(menus) {
  let before = menus.map((menu) => menu.value);
  menus.forEach((menu, side) =>
    menu.addEventListener("change", () => {
      const other = menus.find((one) => one !== menu && one.value === menu.value);
      if (other) other.value = before[side];
      before = menus.map((one) => one.value);
    }),
  );
}

/**
 * One for each of the game's sides, and for any further side that `usual` has a colour for.
 * @param {Game} game
 * @param {string[]} [usual]
 * @returns {HTMLSelectElement[]}
 */
export function colorMenusFor(game, usual = []) {
  const chosen = game.sides.map((side) => side.color);
  // The game's own word for a colour, such as "maple", takes the place of the plain one.
  const colors = Object.entries(state.paints).map(
    ([plain, paint]) => chosen[game.paints.indexOf(paint)] || plain,
  );
  for (const color of usual.slice(chosen.length)) {
    const free = colors.filter((one) => !chosen.includes(one));
    chosen.push(free.includes(color) ? color : free[0]);
  }
  const pairs = colors.map((color) => [color, capitalize(color)]);
  const menus = chosen.map((color) => /** @type {HTMLSelectElement} */ (select(pairs, color)));
  swapOnClash(menus);
  return menus;
}
