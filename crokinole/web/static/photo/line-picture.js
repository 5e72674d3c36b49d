// A disc at its line, in the photo's own pixels, for the phone and the television alike.

import { h } from "../dom.js";

/**
 * @typedef {[number, number, number, number]} Box
 * @typedef {{
 *   title: string, words: string, view: Box, box: Box, picture: string,
 *   line: number[][], footprint: number[][], has_marks: boolean,
 * }} LineCall
 */

/**
 * Its marks show only within an element of the class `marked`.
 * @param {LineCall} call
 * @returns {Element}
 */
export function linePicture({ view, box: [left, top, width, height], picture, line, footprint }) {
  const place = { x: left - 0.5, y: top - 0.5, width, height }; // a pixel's place is its centre
  return h(
    "svg.line-picture",
    { viewBox: view.join(" "), role: "img", "aria-label": "The disc and its line, enlarged" },
    h("image", { href: picture, ...place, preserveAspectRatio: "none" }),
    h("polygon.ring", { points: line.join(" ") }),
    h("polygon.footprint", { points: footprint.join(" ") }),
  );
}

/**
 * @param {LineCall} call
 * @returns {Element}
 */
export const lineCallOnTelevision = (call) =>
  h(
    call.has_marks ? "section.line-call.marked" : "section.line-call",
    { "aria-label": "Line call" },
    linePicture(call),
    h("p.words", h("small", call.title), call.words),
  );
