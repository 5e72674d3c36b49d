// Text that is made as small as it takes to fit its box.

const STEP = 0.92;
const SMALLEST = 0.1;
const BREAK_WORDS_BELOW = 0.45;

const overflows = (box) => box.firstChild.offsetHeight > box.clientHeight + 1 || box.firstChild.scrollWidth > box.clientWidth + 1;

// Boxes with the same `data-fit` get the same size. A word is broken only if it would be too small to read.
export function shrinkToFit(root) {
  const all = [...root.querySelectorAll("[data-fit]")];
  for (const kind of new Set(all.map((box) => box.dataset.fit))) {
    const boxes = all.filter((box) => box.dataset.fit === kind);
    const fitsAt = (scale, overflowWrap) => {
      boxes.forEach((box) => Object.assign(box.firstChild.style, { fontSize: `${scale}em`, overflowWrap }));
      return !boxes.some(overflows);
    };
    let scale = 1;
    while (scale > SMALLEST && !fitsAt(scale, scale > BREAK_WORDS_BELOW ? "normal" : "break-word")) scale *= STEP;
  }
}
