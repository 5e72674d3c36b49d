// A game in words, and its scoreboard.

import { capital, h, token } from "./dom.js";

export const titleOf = (game) => game.sides.map((side) => side.name).join(" v ");
export const tableLabel = (name) => (name.length > 2 ? name : `Table ${name}`);
export const termsOf = (game) => `${capital(game.rules)}, ${game.to ? `to ${game.to}` : "4 rounds"}`;

export const progressOf = (game) => ({
  in_play: `Round ${game.rounds.length + game.held.length + 1}`,
  waiting: "The result waits for a held round",
  abandoned: "Abandoned",
  finished: game.winner ? `${game.winner} won` : "A draw",
})[game.status];

export function scoreboard(game) {
  const inPlay = game.status === "in_play";
  return h("section.card.scoreboard", { "aria-label": "Scoreboard" },
    h("div.spread.hint", {}, h("span", {}, termsOf(game)), h("span", {}, inPlay ? progressOf(game) : game.finished && "Final")),
    h("div.columns", {}, game.sides.map((side, index) => h("div.column", {},
      h("strong.points", {}, side.points),
      h("span.name", {}, token(side.color, index), side.name),
      h("small", {}, side.color, game.head_start[index] > 0 && `, head start ${game.head_start[index]}`)))),
    h("p.status", {}, inPlay ? [h("b", {}, game.next_starter), " starts · ", h("b", {}, game.hammer), " has the hammer"] : progressOf(game)));
}
