// A round that was begun for one game, while the phone has since gone on to another.

import { refresh, state } from "../api.js";
import { button, h } from "../dom.js";
import { tableLabel, titleOf } from "../game.js";

/** @typedef {{ id: number, table: string, round_in_play: number | null }} Game */

/** @returns {Game | null} */
const gameHere = () => state.game;

/**
 * @param {Game} game
 * @returns {Promise<boolean>}
 */
export async function hasLeft(game) {
  await refresh(); // the phone may only just have woken
  const here = gameHere();
  return !here || here.id !== game.id;
}

/**
 * @param {Game} left
 * @param {(game: Game) => Promise<unknown>} choose
 * @returns {Element}
 */
export function whichGameCard(left, choose) {
  const here = gameHere();
  const where = left.table === state.table ? "the game before" : `at ${tableLabel(left.table)}`;
  return h(
    "section.card.doubt",
    { role: "alert" },
    h("p", "This phone has gone on to another game. Which is this round for?"),
    button(`${titleOf(left)}, ${where}`, () => choose(left)),
    here && here.round_in_play && button(`${titleOf(here)}, in play here`, () => choose(here)),
  );
}
