// What the television and the overlay share. The server's `scoreboard` says what they show.

import { isLost, state } from "./api.js";
import { fillIfChanged, h } from "./dom.js";
import { place } from "./place.js";

export function sidesOn({ scoreboard }) {
  return scoreboard ? scoreboard.sides.map((side, index) => ({ ...side, index })) : [];
}

export const runningOf = (side) => (side.running === null ? "–" : side.running);

// The game's points or, with no game, the round's.
export const mainScoreOf = (side) => (side.points === null ? runningOf(side) : side.points);

const serverTrouble = () =>
  isLost() ? "Cannot reach the scorer, so this score may be old." : state.trouble;

// Why the score may not be that of the board: the gravest alarm, and any held round.
export function notices(scoreboard) {
  const alarm = serverTrouble() || (scoreboard && scoreboard.trouble);
  const held = scoreboard && scoreboard.held;
  return [
    alarm && h("p.notice", { role: "status" }, alarm),
    held && h("p.held", { role: "status" }, held),
  ];
}

// A screen that is built again whenever what it shows has changed, and then laid out.
export function displayScreen(root, build, layOut = () => {}, alsoShown = () => null) {
  const update = () => {
    const shown = [state, ...state.boards].map(({ table, game, scoreboard }) => [
      table,
      game,
      scoreboard,
    ]);
    root.classList.toggle("offline", isLost());
    if (
      fillIfChanged(
        root,
        [shown, alsoShown(), place, state.tables, state.line_call, serverTrouble()],
        build,
      )
    )
      layOut(root);
  };
  addEventListener("resize", () => layOut(root));
  return { root, update };
}
