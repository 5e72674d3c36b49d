// The second tap of a double tap must not land on whatever the first one brought under the finger.

import { identityOf } from "./dom.js";
import { distance } from "./geometry.js";

export const DOUBLE_TAP_MS = 450;
const SAME_SPOT_PX = 24;

const isSoonAfter = (first, second) =>
  second.atMs - first.atMs < DOUBLE_TAP_MS && distance(first.point, second.point) < SAME_SPOT_PX;

export function ignoreStrayTaps() {
  let isTouch = false;
  let last = null;
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
  addEventListener(
    "click",
    (event) => {
      if (!event.isTrusted || !event.detail) return; // a script's or a key's
      const control = event.target.closest("button, a, label, .board");
      const tap = {
        point: [event.clientX, event.clientY],
        atMs: event.timeStamp,
        on: control && identityOf(control),
      };
      // The browser counts a mouse's clicks itself.
      const isSecond = last && (isTouch ? isSoonAfter(last, tap) : event.detail > 1);
      if (isSecond && tap.on !== last.on) {
        event.preventDefault();
        event.stopPropagation();
      } else last = tap;
    },
    true,
  );
}
