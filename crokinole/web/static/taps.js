// The second tap of a double tap must not land on whatever the first one brought under the finger.

import { identityOf } from "./dom.js";

const DOUBLE_TAP_MS = 450;
const SAME_SPOT_PX = 24;

export function ignoreStrayTaps() {
  let isTouch = false;
  let last = null;
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
  addEventListener("click", (event) => {
    if (!event.isTrusted || !event.detail) return; // a script's or a key's
    const control = event.target.closest("button, a, label, .board");
    const tap = { x: event.clientX, y: event.clientY, atMs: event.timeStamp, on: control && identityOf(control) };
    const isSecond = last && (isTouch
      ? tap.atMs - last.atMs < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_SPOT_PX
      : event.detail > 1);
    if (isSecond && tap.on !== last.on) {
      event.preventDefault();
      event.stopPropagation();
    } else last = tap;
  }, true);
}
