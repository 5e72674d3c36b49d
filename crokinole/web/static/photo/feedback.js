// Saving a score that was wrong, for the person to send or keep. Nothing is sent anywhere.

import { requestPicture } from "../api.js";
import { button, h, toast } from "../dom.js";

const SAVING_MS = 60000; // a browser may ask where to save it first

/**
 * @typedef {{
 *   said: { corrections: unknown[] },
 *   sendWhenSettled: (sender: (review: object) => Promise<Blob>) => Promise<Blob>,
 * }} Draft
 */

/**
 * @param {Draft} draft
 * @returns {Promise<void>}
 */
async function save(draft) {
  const zip = await draft.sendWhenSettled((review) => requestPicture("/review/feedback", review));
  const href = URL.createObjectURL(zip);
  const link = h("a", { href, download: "crokinole-wrong-score.zip" });
  link.dispatchEvent(new MouseEvent("click"));
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
  toast(
    draft.said.corrections.length
      ? "Saved: the photo without its location, the score and your corrections. Nothing was sent."
      : "Saved, with no corrections. Correct the discs and save again, to say what was wrong.",
  );
}

/**
 * @param {Draft} draft
 * @returns {Element}
 */
export const feedbackButton = (draft) => button("This score was wrong", () => save(draft), "quiet");
