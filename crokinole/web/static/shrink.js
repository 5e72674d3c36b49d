// Text that is made as small as it takes to fit its box.

import { h } from "./dom.js";

// All are shares of the size that the styles give.
const STEP = 0.92;
const SMALLEST = 0.1;
const BREAK_WORDS_BELOW = 0.27;

export const fitted = (kind, ...content) => h(`div.fitted.${kind}`, h("div", content));

const overflows = (box) =>
  box.firstChild.offsetHeight > box.clientHeight + 1 ||
  box.firstChild.scrollWidth > box.clientWidth + 1;

// The boxes all get the same size. A word is broken only if it would be too small to read.
export function shrinkToFit(boxes) {
  for (let scale = 1; scale > SMALLEST; scale *= STEP) {
    const style = {
      fontSize: `${scale}em`,
      overflowWrap: scale < BREAK_WORDS_BELOW ? "break-word" : "normal",
    };
    boxes.forEach((box) => Object.assign(box.firstChild.style, style));
    if (!boxes.some(overflows)) return;
  }
}
