// The television's scoreboard, and the overlay for streaming software.

import { state } from "./api.js";
import { button, capital, fillIfChanged, h, token } from "./dom.js";
import { resultOf, roundNumber, termsOf } from "./game.js";

// Tournament play forbids telling players the running score or the hammer.
let hiding = { 1: true, 0: false }[new URLSearchParams(location.search).get("hide")];
const isHidden = () => hiding ?? (state.game ? state.game.rules === "tournament" : Boolean(state.live?.tournament));

function columns() {
  const { game, live } = state;
  const sides = game?.sides ?? live?.sides.map(({ color }) => ({ color, name: capital(color) })) ?? [];
  return sides.map((side) => {
    const now = live?.sides.find((other) => other.color === side.color);
    const shown = !isHidden() || live?.over;
    const has = (player) => game && !game.finished && game.players.indexOf(player) % sides.length === sides.indexOf(side);
    return {
      ...side,
      running: live && !game?.finished ? (shown ? now?.total ?? 0 : "–") : null,
      tags: [
        live?.turn === side.color && "To shoot",
        now?.discs_left != null && `${now.discs_left} left`,
        has(game?.next_starter) && !live?.turn && "Starts",
        has(game?.hammer) && !isHidden() && "Hammer",
        game?.winner === side.name && "Winner",
      ].filter(Boolean),
    };
  });
}

function following(root, build) {
  const update = () => {
    const data = { sides: columns(), game: state.game, shot: state.live?.shot, hidden: isHidden() };
    fillIfChanged(root, data, () => build(data, update));
  };
  return { root, update };
}

export const televisionScreen = () => following(h("div.tv"), ({ sides, game, shot, hidden }, update) => {
  if (!sides.length) return h("section.hero", {}, h("h1", {}, "Crokinole"), h("p", {}, "Start a game on a phone, and its score will be here."));
  const toggle = () => {
    hiding = !hidden;
    history.replaceState(null, "", `?hide=${Number(hiding)}`);
    update();
  };
  return [
    h("div.spread.top", {}, h("span", {}, game ? termsOf(game) : "This round"), h("strong", {}, game && (game.finished ? resultOf(game) : `Round ${roundNumber(game)}`))),
    h("div.columns", {}, sides.map((side, index) => h("section.column", {},
      h("h2", {}, token(side.color, index), h("span", {}, side.name)),
      h("strong.points", {}, side.points ?? side.running),
      game && side.running != null && h("p.running", {}, "this round ", h("b", {}, side.running)),
      h("p.tags", {}, side.tags.map((tag) => h("span.chip", {}, tag)))))),
    h("div.spread.bottom", {},
      shot?.foul ? h("strong.foul", {}, shot.caption)
        : h("ol", {}, game?.rounds.map((round, index) => h("li", {}, h("small", {}, index + 1), round.totals.join("–"))).slice(-6)),
      button(`${hidden ? "Show" : "Hide"} running score and hammer`, toggle, "quiet")),
  ];
});

export const overlayScreen = () => following(h("div.overlay"), ({ sides }) =>
  sides.map((side, index) => h("div.strip", {}, token(side.color, index), h("span.name", {}, side.name),
    side.tags.includes("Hammer") && h("small", {}, "hammer"),
    side.points != null && side.running != null && h("span.running", {}, side.running),
    h("strong", {}, side.points ?? side.running))));
