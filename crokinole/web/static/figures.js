// A player's figures: the counts, a plot over time, and where their open shots stop.

import { choice, fill, h } from "./dom.js";
import { TOURNAMENT_BOARD, dot, drawnBoard } from "./diagram.js";
import { fetched } from "./fetched.js";

const FIGURES_MS = 30000;
const SHARES = [["open_twenties", "Open 20s"], ["takeouts", "Take-outs"], ["fouls", "Fouls"],
  ["with_hammer", "Rounds won with the hammer"], ["without_hammer", "Rounds won without it"]];
const PLOTS = [
  { title: "Open 20s", unit: "%", of: ({ open_twenties: share }) => [share.percent, share.tried] },
  { title: "Take-outs", unit: "%", of: ({ takeouts: share }) => [share.percent, share.tried] },
  { title: "20s a round", unit: "", of: ({ twenties, rounds }) => [twenties / rounds, rounds] },
];
const [PLOT_LEFT, PLOT_RIGHT, PLOT_TOP, PLOT_FOOT] = [36, 290, 10, 90];
const LEAST_MAP_MM = 130;

const counted = (count, one, many) => count > 0 && `${count} ${count > 1 ? many : one}`;
const figureRow = (label, figure, counts) => h("div.figure", {}, h("span", {}, label), h("small", {}, counts), h("b", {}, figure));
const dateOf = ({ started_at: at }) => new Date(at).toLocaleDateString();

export function figureRows(figures) {
  const leftOut = [counted(figures.unsure_shots, "shot that was too close to call", "shots that were too close to call"),
    counted(figures.partner_shots, "shot that may be a partner’s", "shots that may be a partner’s"),
    counted(figures.unseen_stretches, "stretch that was not seen", "stretches that were not seen")].filter(Boolean);
  const rows = SHARES.map(([key, label]) => [label, figures[key]]).map(([label, { made, tried, percent }]) =>
    figureRow(label, tried ? `${percent}%` : "–", tried > 0 && `${made} of ${tried}`));
  rows.splice(3, 0, figureRow("20s a round", (figures.twenties / figures.rounds).toFixed(1), `${figures.twenties} in ${figures.rounds}`));
  return [h("div", {}, rows), leftOut.length > 0 && h("p.hint", {}, `Left out: ${leftOut.join(", ")}.`)];
}

// A dot for each game, the larger the more it rests on.
function plot({ title, unit, of }, games) {
  const points = games.map((game) => [...of(game.figures), game]).filter(([, count]) => count > 0);
  if (points.length < 2) return null;
  const top = unit ? 100 : Math.max(1, ...points.map(([value]) => Math.ceil(value)));
  const most = Math.max(...points.map(([, count]) => count));
  const yOf = (value) => PLOT_FOOT - ((PLOT_FOOT - PLOT_TOP) * value) / top;
  const places = points.map(([value], index) => [PLOT_LEFT + 6 + ((PLOT_RIGHT - PLOT_LEFT - 6) * index) / (points.length - 1), yOf(value)]);
  const values = points.map(([value]) => `${Math.round(10 * value) / 10}${unit}`);
  return [h("h3", {}, title), h("svg.plot", { viewBox: "0 0 300 112", role: "img", "aria-label": `${title}, game by game: ${values.join(", ")}` },
    [0, top / 2, top].map((value) => [h("polyline.rule", { points: `${PLOT_LEFT},${yOf(value)} 300,${yOf(value)}` }),
      h("text", { x: PLOT_LEFT - 4, y: yOf(value) + 3.5, "text-anchor": "end" }, `${value}${unit}`)]),
    h("polyline.trend", { points: places.join(" ") }),
    places.map(([cx, cy], index) => h("circle", { cx, cy, r: 1.5 + 3 * Math.sqrt(points[index][1] / most) })),
    h("text", { x: PLOT_LEFT, y: 108 }, dateOf(points[0][2])),
    h("text", { x: 300, y: 108, "text-anchor": "end" }, dateOf(points[points.length - 1][2])))];
}

export function stopMap(stops) {
  if (!stops.length) return null;
  const reachMm = Math.max(LEAST_MAP_MM, ...stops.map((stop) => Math.max(...stop.map(Math.abs)) + 25));
  const sunk = stops.filter(([right, beyond]) => !right && !beyond).length;
  return [h("h3", {}, "Where open shots stop"),
    drawnBoard(TOURNAMENT_BOARD, `${stops.length} open shots, ${sunk} of them in the hole`, [
      stops.map((stop) => dot("stop", stop, Math.max(6, reachMm / 28))), sunk > 0 && h("text.sunk", { y: 6 }, sunk)], reachMm),
    h("p.hint", {}, "All are shot from below. Discs that left the board are not shown.")];
}

export function playerScreen(argument) {
  const name = new URLSearchParams(`name=${argument || ""}`).get("name");
  const periods = [["", "All time"], [String(new Date().getFullYear()), "This year"], ["tonight", "Tonight"]];
  let since = "";
  const results = fetched(() => `/figures?${new URLSearchParams(since ? { player: name, since } : { player: name })}`, ({ players: [player] }) => {
    if (!player) return h("section.card", {}, h("p", {}, `${name} has no booked round${since ? " in that time" : ""}.`));
    const plots = PLOTS.map((kind) => plot(kind, player.games)).filter(Boolean);
    return [h("section.card", {}, h("h1.name", {}, player.name), figureRows(player.figures),
      !player.figures.fouls.tried && h("p.hint", {}, "Shots are counted only in rounds that a camera has watched.")),
    plots.length > 0 && h("section.card", {}, h("h2", {}, "Game by game"), plots),
    player.stops_mm.length > 0 && h("section.card", {}, stopMap(player.stops_mm))];
  }, FIGURES_MS);
  const chooser = h("div.even");
  const draw = () => fill(chooser, periods.map(([value, label]) => choice(label, value === since, () => {
    since = value;
    draw();
    return results.update(true);
  })));
  draw();
  return { root: h("div.stack.narrow", {}, chooser, results.root), update: results.update };
}
