// Fingers, the mouse and its wheel as taps, drags and changes of view. Points are on the screen.

import { distance, plus, times } from "./geometry.js";

const MAIN_BUTTON = 0; // of a mouse; a finger counts as this
const DRAG_FROM_PX = 8; // a finger that taps slides less
const WHEEL_PX_TO_DOUBLE = 300;

// `grab` says whether there is something to drag. If not, the finger moves the view.
export function onGestures(element, { tap, grab, drag, drop, letGo, moveView }) {
  const fingers = new Map();
  let start = null;
  let kind = null; // "tap" until it turns out to be "drag" or "view"
  const pointOf = (event) => [event.clientX, event.clientY];

  // The middle of the first two fingers and their distance. With one, it is never a pinch.
  function pinch() {
    const [first, second = first] = fingers.values();
    return { centre: times(plus(first, second), 0.5), span: Math.max(distance(first, second), 1) };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== MAIN_BUTTON) return;
    if (event.isPrimary) fingers.clear();
    if (kind === "drag") letGo();
    fingers.set(event.pointerId, pointOf(event));
    element.setPointerCapture(event.pointerId);
    start = pointOf(event);
    kind = fingers.size === 1 ? "tap" : "view";
  });

  element.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = pinch();
    fingers.set(event.pointerId, pointOf(event));
    const now = pinch();
    if (kind === "tap" && distance(start, now.centre) > DRAG_FROM_PX)
      kind = grab(start) ? "drag" : "view";
    if (kind === "drag") drag(start, now.centre);
    if (kind === "view") moveView(before.centre, now.centre, now.span / before.span);
  });

  const lifted = (endDrag) => (event) => {
    if (!fingers.delete(event.pointerId) || kind !== "drag") return;
    kind = null;
    endDrag();
  };
  element.addEventListener("pointerup", lifted(drop));
  element.addEventListener("pointercancel", lifted(letGo));

  // Where the finger came down, for a browser moves a click towards what it takes to be meant.
  element.addEventListener("click", () => kind === "tap" && tap(start));

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      moveView(pointOf(event), pointOf(event), 2 ** (-event.deltaY / WHEEL_PX_TO_DOUBLE));
    },
    { passive: false },
  );
}
