// Past games with their rounds, and the players' statistics.

import { request, state } from "./api.js";
import { fillIfChanged, h, toast } from "./dom.js";
import { heldRounds, resultOf, roundList, scoreboard, termsOf } from "./game.js";

const COLUMNS = { name: "Player", games: "Games", wins: "Wins", points_per_round: "Points a round", twenties_per_round: "20s a round" };

// A screen built from one route, fetched again whenever a game changes.
function fetched(path, build) {
  const root = h("div.stack.narrow", {}, h("div.working", { role: "status" }, h("span.spinner"), "Loading…"));
  let seen;
  const update = async (force) => {
    const now = JSON.stringify([state.game?.id, state.game?.revision, state.trouble]);
    if (now === seen && !force) return;
    seen = now;
    await request(path).then((data) => fillIfChanged(root, data, () => build(data)), (error) => toast(error.message));
  };
  return { root, update };
}

export const historyScreen = () => fetched("/games", ({ games, players }) => {
  if (!games.length) return h("section.hero", {}, h("h1", {}, "No games yet"), h("p", {}, "Games and players' records will be here."));
  return [
    h("section.card", {}, h("h1", {}, "Players"), h("table", {},
      h("thead", {}, h("tr", {}, Object.values(COLUMNS).map((title) => h("th", { scope: "col" }, title)))),
      h("tbody", {}, players.map((player) => h("tr", {}, Object.keys(COLUMNS).map((key) => h("td", {}, player[key]))))))),
    h("section.card", {}, h("h2", {}, "Games"), h("div", {}, games.map((game) => h("a.row", { href: `#/games/${game.id}` },
      h("span.name", {}, game.sides.map((side) => side.name).join(" v "),
        h("small", {}, `${new Date(game.started_at).toLocaleDateString()} · ${termsOf(game)} · ${game.finished ? resultOf(game) : "in play"}`)),
      h("b", {}, game.sides.map((side) => side.points).join("–")))))),
  ];
});

export const pastGameScreen = (id) => fetched(`/games/${Number(id)}`, (game) => [scoreboard(game), heldRounds(game), roundList(game)]);
