// Asks whether a typed name is meant for someone who has played before.

import { request } from "../api.js";
import { button, h } from "../dom.js";
import { askInSheet } from "../sheet.js";

/** @typedef {{ index: number, name: string, like: string[], may_be_new: boolean }} Question */

/**
 * @param {Question} question
 * @param {string[]} like those of its people who are still free
 * @returns {Promise<string | null>}
 */
const ask = ({ name, may_be_new: mayBeNew }, like) =>
  askInSheet(`Who is “${name}”?`, (/** @type {(name: string | null) => void} */ answer) => [
    like.map((known, rank) =>
      button(`${known}, who has played before`, () => answer(known), rank ? "" : "primary"),
    ),
    mayBeNew
      ? button("Someone new", () => answer(name))
      : h("p.hint", "Capitals do not tell two people apart. Give someone new an initial as well."),
    button("Change the name", () => answer(null), "quiet"),
  ]);

/**
 * One question for each name in doubt, over whatever screen or sheet is open.
 * @param {string[]} typed
 * @param {string[]} [beside] people whom these names cannot mean, such as those on a roster already
 * @returns {Promise<string[] | null>} the names as they were meant, or null if a question was left
 */
export async function askAboutNames(typed, beside = []) {
  /** @type {{ questions: Question[] }} */
  const { questions } = await request("/players/questions", { names: typed, beside });
  const names = [...typed];
  for (const question of questions) {
    const like = question.like.filter((known) => !names.includes(known));
    const meant = like.length ? await ask(question, like) : question.name;
    if (meant === null) return null;
    names[question.index] = meant;
  }
  return names;
}
