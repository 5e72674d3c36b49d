// A game in words, and its scoreboard.

import { capital, h } from "./dom.js";
import { nameOf, sidesOf, token } from "./tokens.js";

export const titleOf = (game) => game.sides.map((side) => side.name).join(" v ");
export const tableLabel = (name) => (name.length > 2 ? name : `Table ${name}`);
export const termsOf = (game) => `${capital(game.rules)}, ${game.to ? `to ${game.to}` : `${game.rounds_to_play} rounds`}`;

export const progressOf = (game) => ({
  in_play: `Round ${game.round_in_play}`,
  waiting: "The result waits for a held round",
  abandoned: "Abandoned",
  finished: game.winner ? `${game.winner} won` : "A draw",
})[game.status];

// Who is up: a name and what they do. `live` is the camera's round in `game`, if there is one.
export function turnOf(game, live) {
  if (live && live.turn) return [live.shooter || nameOf(live.turn, game), "to shoot"];
  return game && game.next_starter && !(live && live.shooting) ? [game.next_starter, "starts"] : null;
}

export function scoreboard(game, live = null) {
  const turn = turnOf(game, live && live.game_id === game.id ? live : null);
  const facts = [turn, [game.hammer, "has the hammer"]].filter(Boolean).map(([name, doing]) => h("span", {}, h("b", {}, name), ` ${doing}`));
  return h("section.card.scoreboard", { "aria-label": "Scoreboard" },
    h("div.spread.hint", {}, h("span", {}, termsOf(game)), h("span", {}, game.round_in_play ? progressOf(game) : game.finished && "Final")),
    sidesOf(game).map((side) => h("div.standing", {}, token(side),
      h("span", {}, h("span.name", {}, side.name), h("small", {}, side.color, game.head_start[side.index] > 0 && `, head start ${game.head_start[side.index]}`)),
      h("strong.points", {}, side.points))),
    h("p.status", {}, game.round_in_play ? facts : h("b", {}, progressOf(game))));
}
