// 20s counted as they are sunk, in a game that no camera watches. The round's photo takes them.

import { change, newRequestId } from "../api.js";
import { button, h } from "../dom.js";
import { DOUBLE_TAP_MS } from "../taps.js";
import { sidesOf, token } from "../tokens.js";

/**
 * @typedef {{ id: number, round_in_play: number, sunk_twenties: number[] }} Game
 * @typedef {{ name: string, index: number }} Side
 */

let last = { key: "", atMs: -Infinity };

/**
 * It is built again with each new count, so a tap that is repeated before then is the same request.
 * @param {Game} game
 * @param {Side} side
 * @param {number} by
 * @returns {(event: Event) => Promise<void>}
 */
function counting(game, side, by) {
  const sunk = { round: game.round_in_play, side: side.index, by, request: newRequestId() };
  const key = `${side.index} ${by}`;
  return async ({ timeStamp }) => {
    if (last.key === key && timeStamp - last.atMs < DOUBLE_TAP_MS) return;
    last = { key, atMs: timeStamp };
    await change(`/games/${game.id}/sunk`, sunk);
  };
}

/**
 * @param {Game} game
 * @param {Side} side
 * @returns {Element}
 */
function counter(game, side) {
  const count = game.sunk_twenties[side.index];
  return h(
    "div",
    button("−", counting(game, side, -1), "", {
      "aria-label": `Remove a 20 for ${side.name}`,
      disabled: !count,
    }),
    button([token(side), "+20", h("output", count)], counting(game, side, 1), "", {
      "aria-label": `+20 for ${side.name}`,
    }),
  );
}

/**
 * @param {Game} game
 * @returns {Element}
 */
export const sunkTwenties = (game) =>
  h(
    "div.sunk",
    { role: "group", "aria-label": "20s in this round" },
    sidesOf(game).map((/** @type {Side} */ side) => counter(game, side)),
  );
