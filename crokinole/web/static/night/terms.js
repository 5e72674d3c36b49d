// The fields for a night's name, boards, turns and clock.

import { field, h, nameInput, numberInput } from "../dom.js";

/**
 * @typedef {object} Terms
 * @property {string} name
 * @property {number} tables
 * @property {number | null} most_turns
 * @property {number | null} turn_minutes
 */

/**
 * @param {Terms} terms as they stand
 * @returns {{ fields: Element[], read: () => Terms }}
 */
export function termsFields(terms) {
  const name = nameInput(terms.name);
  const tables = numberInput({ value: terms.tables, min: 1, required: true });
  const turns = numberInput({ value: terms.most_turns, min: 1, placeholder: "All" });
  const minutes = numberInput({ value: terms.turn_minutes, min: 1, placeholder: "No clock" });
  return {
    fields: [
      field("Boards", tables),
      h("div.halves", field("Turns", turns), field("Minutes a turn", minutes)),
      field("The night’s name", name),
    ],
    read: () => ({
      name: name.value,
      tables: Number(tables.value),
      most_turns: Number(turns.value) || null,
      turn_minutes: Number(minutes.value) || null,
    }),
  };
}
