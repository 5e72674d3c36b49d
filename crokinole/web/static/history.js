// The standings and past games of a period, and one game with its rounds.

import { change, hasTables, request, state } from "./api.js";
import { acting, button, choice, field, fill, h, nameInput, select } from "./dom.js";
import { fetched } from "./fetched.js";
import { progressOf, scoreboard, tableLabel, termsOf, titleOf } from "./game.js";
import { heldRounds, roundList } from "./rounds.js";
import { gameSheet, resumeButton } from "./manage.js";
import { closeSheet, confirmIn, navigate, sheet } from "./sheet.js";

const HISTORY_MS = 30000;
const GAME_MS = 2000;
const PERIODS = [["tonight", "Tonight"], [String(new Date().getFullYear()), "This year"], ["", "All time"]];

const chosen = { since: "", until: "", player: "" };
const query = (more) => new URLSearchParams([...Object.entries(chosen).filter(([, value]) => value), ...Object.entries(more)]);

function choose(changes) {
  Object.assign(chosen, changes);
  dispatchEvent(new Event("redraw"));
}

function playerSheet(player) {
  const name = nameInput(player.name);
  const rename = async (join) => {
    try {
      await change("/players/rename", { old: player.name, new: name.value, ask: !join });
    } catch (error) {
      if (error.status !== 409) throw error;
      return confirmIn(error.message, "Join them", () => rename(true));
    }
    await closeSheet();
    choose({ player: "" });
  };
  sheet(player.name,
    h("p", {}, `Rounds: ${player.rounds}. Points a round: ${player.points_per_round}. 20s a round: ${player.twenties_per_round}.`),
    button("Figures and plots", () => navigate(`#/players/${encodeURIComponent(player.name)}`)),
    h("form.stack", { onsubmit: acting(() => rename(false)) }, field("Name in every game", name),
      h("p.hint", {}, "Give another player's name to join the two records."), h("button.primary", {}, "Rename")));
}

function standings(players) {
  const record = ({ games, wins, draws }) => `${wins} won, ${draws > 0 ? `${draws} drawn, ` : ""}${games - wins - draws} lost`;
  return h("section.card", {}, h("h1", {}, "Standings"),
    h("table", {},
      h("thead", {}, h("tr", {}, ["", "Player", "Match points", "20s"].map((title) => h("th", { scope: "col" }, title)))),
      h("tbody", {}, players.map((player) => h("tr", {},
        h("td", {}, player.rank),
        h("td", {}, button([player.name, h("small", {}, record(player))], () => playerSheet(player), "name", { "aria-label": player.name })),
        h("td", {}, h("b", {}, player.match_points)),
        h("td", {}, player.twenties))))),
    h("p.hint", {}, "Two match points for a round won, one for a tie. Then head to head, then 20s."));
}

function gameRow(game) {
  const about = [new Date(game.started_at).toLocaleDateString(), hasTables() && tableLabel(game.table), termsOf(game), progressOf(game)];
  return h("a.row.spread", { href: `#/games/${game.id}` },
    h("span.name", {}, titleOf(game), h("small", {}, about.filter(Boolean).join(" · "))),
    h("b", {}, game.sides.map((side) => side.points).join("–")));
}

function gameRows({ games, older }) {
  const rest = h("div");
  const more = async () => fill(rest, h("div.paged", {}, gameRows(await request(`/games?${query({ before: older })}`))));
  fill(rest, older && button("Older games", more, "row.quiet"));
  return [games.map(gameRow), rest];
}

function gameList(page) {
  const names = [...new Set([...page.players.map((player) => player.name), chosen.player])].filter(Boolean).sort();
  const whose = select([["", "Everyone"], ...names.map((name) => [name, name])], chosen.player, { onchange: () => choose({ player: whose.value }) });
  const download = (label, kind) => h("a.button", { href: `/api/export?${query(kind)}`, download: true }, label);
  const hasShots = page.games.some((game) => game.rounds.some((round) => round.has_shots));
  return h("section.card", {}, h("h2", {}, "Games"), field("Whose", whose),
    h("div.even", {}, download("Save as CSV", { format: "csv" }), download("Save as JSON", { format: "json" }),
      hasShots && download("Save the shots", { shots: true })), h("div", {}, gameRows(page)));
}

function periodChooser() {
  const presets = h("div.even");
  const dates = ["since", "until"].map((name) => h("input", { type: "date", value: /-/.test(chosen[name]) && chosen[name],
    onchange: ({ target }) => pick({ [name]: target.value }) }));
  const preset = (since) => () => {
    dates.forEach((input) => (input.value = ""));
    pick({ since, until: "" });
  };
  const draw = () => fill(presets, PERIODS.map(([since, label]) =>
    choice(label, since === chosen.since && !chosen.until, preset(since))));
  const pick = (changes) => {
    choose(changes);
    draw();
  };
  draw();
  return [presets, h("div.halves", {}, field("From", dates[0]), field("To", dates[1]))];
}

export function historyScreen() {
  const results = fetched(() => `/games?${query({ standings: true })}`, (page) => {
    if (page.games.length || chosen.player) return [page.players.length > 0 && standings(page.players), gameList(page)];
    const title = chosen.since || chosen.until ? "No games in that time" : "No games yet";
    return h("section.hero", {}, h("h1", {}, title), h("p", {}, "Games and the standings will be here."));
  }, HISTORY_MS);
  // Someone who is reading older games is not sent back to the newest.
  const update = (force) => (force || !results.root.querySelector(".paged")) && results.update(force);
  return { root: h("div.stack.narrow", {}, periodChooser(), results.root), update };
}

function missingGame({ status, message }) {
  return h("section.card", {}, h("p", {}, status === 400 ? "This address names no game." : message), h("a.button", { href: "#/history" }, "See all games"));
}

export function pastGameScreen(id) {
  const { root, update } = fetched(() => `/games/${Number(id)}`, (game) => {
    const isHere = state.game && state.game.id === game.id && game.status !== "abandoned";
    return [scoreboard(game), !game.finished && !isHere && resumeButton(game), heldRounds(game), roundList(game),
      button("This game", () => gameSheet(game), "quiet")];
  }, GAME_MS, missingGame);
  return { root: h("div.narrow", {}, root), update };
}
