// A part of a screen that is built from a route of its own.

import { request, state } from "./api.js";
import { fillIfChanged, h, working } from "./dom.js";

const RETRY_MS = 1000;
const plainFailure = ({ message }) => h("section.card", {}, h("p", {}, message));

// It is fetched again when its address or this board's game changes, and every `everyMs` for other boards' sake.
export function fetched(pathOf, build, everyMs, buildFailure = plainFailure) {
  const root = h("div.stack", {}, working("Loading…"));
  let seen;
  let dueAt = 0;
  let asked = 0;
  const update = async (force) => {
    const now = JSON.stringify([pathOf(), state.game && [state.game.id, state.game.revision], state.table]);
    if (now === seen && !force && Date.now() < dueAt) return;
    seen = now;
    dueAt = Infinity;
    const turn = ++asked;
    const { answer, error } = await request(pathOf()).then((answer) => ({ answer }), (error) => ({ error }));
    if (turn !== asked) return;
    dueAt = Date.now() + (error ? RETRY_MS : everyMs);
    if (answer) fillIfChanged(root, [answer, now], () => build(answer));
    else fillIfChanged(root, error.message, () => buildFailure(error));
  };
  return { root, update };
}
