// A part of a screen that is built from a route of its own.

import { request, state } from "./api.js";
import { fillIfChanged, h } from "./dom.js";

// It is fetched again when its address or this board's game changes, and every `everyMs` for other boards' sake.
export function fetched(pathOf, build, everyMs) {
  const root = h("div.stack", {}, h("div.working", { role: "status" }, h("span.spinner"), "Loading…"));
  let seen;
  let dueAt = 0;
  let asked = 0;
  const update = async (force) => {
    const now = JSON.stringify([pathOf(), state.game && [state.game.id, state.game.revision], state.table, state.trouble]);
    if (now === seen && !force && Date.now() < dueAt) return;
    seen = now;
    dueAt = Infinity;
    const turn = ++asked;
    const answer = await request(pathOf()).catch((error) => ({ failure: error.message }));
    if (turn !== asked) return;
    dueAt = Date.now() + everyMs;
    fillIfChanged(root, [answer, now], () => (answer.failure ? h("section.card", {}, h("p", {}, answer.failure)) : build(answer)));
  };
  return { root, update };
}
