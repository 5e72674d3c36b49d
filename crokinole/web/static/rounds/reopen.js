// The way from a booked round back to its photo.

import { button } from "../dom.js";
import { draft, reopenDraft } from "../draft.js";
import { navigate, sheet } from "../sheet.js";

/**
 * @param {object} game
 * @param {{ id: number }} round
 * @returns {Element}
 */
export function reopenButton(game, round) {
  const open = () => {
    reopenDraft(game, round);
    return navigate("#/photo");
  };
  const ask = () =>
    sheet(
      "Another photo is still open on this phone",
      button("Discard it, and go on", open, "danger"),
    );
  return button("Correct its discs", () => (draft && !draft.done ? ask() : open()));
}
