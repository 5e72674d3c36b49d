// Tonight's night, as a television follows it, and the clock of its turn.

import { poll, repeatWhileShown } from "../api.js";
import { h, redraw } from "../dom.js";

const NIGHT_MS = 2000;
const CLOCK_MS = 250;

/** @type {{ night: import("../night/report.js").Night | null }} without its clock */
export const tonight = { night: null };
/** @type {number | null} by `performance.now` */
let endsAtMs = null;

/** Empty while no clock runs. It is one element, so that nothing else is built for each second. */
export const clock = h("strong.clock", { role: "timer" });

function showClock() {
  const seconds = endsAtMs === null ? null : Math.ceil((endsAtMs - performance.now()) / 1000);
  const time = (/** @type {number} */ left) =>
    left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time";
  clock.textContent = seconds === null ? "" : time(seconds);
}

/**
 * @param {Element} root
 * @param {() => boolean} isWanted
 */
export function followTonight(root, isWanted) {
  async function fetchNight() {
    const { night } = isWanted() ? await poll("/night") : { night: null };
    const seconds = night && night.seconds_left;
    const dueMs = seconds === null ? null : performance.now() + 1000 * seconds;
    // The server gives whole seconds, so the clock is set only when it is plainly out.
    if (dueMs === null || endsAtMs === null || Math.abs(dueMs - endsAtMs) > NIGHT_MS)
      endsAtMs = dueMs;
    tonight.night = night && night.is_tonight ? { ...night, seconds_left: null } : null;
    redraw();
  }
  // After the first state, when the screen is in the page.
  setTimeout(() => {
    repeatWhileShown(root, NIGHT_MS, fetchNight);
    repeatWhileShown(root, CLOCK_MS, async () => showClock());
  });
}
