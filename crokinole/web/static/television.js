// The television's scoreboard. The server says what it shows.

import { goTo, hasTables, isLost, refresh, state } from "./api.js";
import { button, fillIfChanged, h, select } from "./dom.js";
import { progressOf, tableLabel, termsOf } from "./game.js";
import { keepInAddress, place } from "./place.js";
import { shrinkToFit } from "./shrink.js";
import { speechButton } from "./speech.js";
import { token } from "./tokens.js";

const ALL = "";
const ROUNDS_SHOWN = 8;

const sidesOn = ({ scoreboard }) => (scoreboard ? scoreboard.sides.map((side, index) => ({ ...side, index })) : []);
const runningOf = (side) => (side.running === null ? "–" : side.running);
const mainScoreOf = (side) => (side.points === null ? runningOf(side) : side.points);
const fitted = (kind, ...content) => h(`div.fitted.${kind}`, {}, h("div", {}, content));

// Why the score may not be that of the board. The gravest comes first, and all but a held round are alarms.
export function noticesOf(scoreboard) {
  const alarm = isLost() ? "Cannot reach the scorer, so this score may be old." : state.trouble || (scoreboard && scoreboard.trouble);
  return [alarm && { text: alarm, kind: "notice" }, scoreboard && scoreboard.held && { text: scoreboard.held, kind: "held" }].filter(Boolean);
}

export const noticeStrips = (notices) => notices.map(({ text, kind }) => h(`p.${kind}`, { role: "status" }, text));

export function following(root, build, layOut = () => {}) {
  const update = () => {
    const shown = [state, ...state.boards].map(({ table, game, scoreboard }) => [table, game, scoreboard]);
    root.classList.toggle("offline", isLost());
    if (fillIfChanged(root, [shown, place, state.tables, noticesOf(null)], build)) layOut(root);
  };
  addEventListener("resize", () => layOut(root));
  return { root, update };
}

function tableChooser() {
  const names = place.all ? state.boards.map((board) => board.table) : [...new Set([...state.tables, state.table])];
  return (place.all || hasTables()) && select([...names.map((name) => [name, tableLabel(name)]), [ALL, "All tables"]], place.all ? ALL : state.table,
    { "aria-label": "Table", onchange: ({ target }) => goTo(target.value === ALL ? { all: true } : { table: target.value }) });
}

function strips(board) {
  return sidesOn(board).map((side) => h("div.strip", {}, token(side),
    h("span.name", {}, side.name, h("small", {}, side.tags.join(" · "))),
    h("span.running", {}, side.points !== null && board.scoreboard.watched && runningOf(side)),
    h("strong", {}, mainScoreOf(side))));
}

// The type is as large as the grid leaves room for, across and down.
function allTables(boards) {
  const across = Math.ceil(Math.sqrt(boards.length));
  const lines = Math.ceil(boards.length / across) * (1 + Math.max(2, ...boards.map((board) => sidesOn(board).length)));
  const size = `grid-template-columns: repeat(${across}, minmax(0, 1fr)); font-size: min(${5.5 / across}vw, ${33 / lines}vh)`;
  const status = ({ game, scoreboard }) => {
    if (scoreboard.trouble) return h("span.notice", {}, "Camera not following");
    if (scoreboard.held) return h("span.held", {}, "Round held");
    return h("span", {}, game ? progressOf(game) : "No game");
  };
  return [
    h("div.top", {}, tableChooser()),
    h("div.notices", {}, noticeStrips(noticesOf(null))),
    h("div.boards", { style: size }, boards.map((board) => h("section", { "aria-label": tableLabel(board.table) },
      h("div.top", {}, h("strong", {}, tableLabel(board.table)), status(board)), strips(board)))),
  ];
}

function hideButton({ hidden }) {
  const toggle = () => {
    place.hide = hidden ? "0" : "1";
    keepInAddress();
    return refresh();
  };
  return button(`${hidden ? "Show" : "Hide"} running score and hammer`, toggle, "quiet");
}

function column(side, { watched, round_over: over }) {
  return h("section.column", {},
    fitted("names", h("h2", {}, token(side), side.name)),
    fitted("points", mainScoreOf(side)),
    side.points !== null && watched && fitted("running", over ? "last round " : "this round ", h("b", {}, runningOf(side))),
    fitted("tags", side.tags.map((tag) => [h("span.chip", {}, tag), " "])));
}

function oneTable({ game, scoreboard }) {
  const sides = sidesOn(state);
  const notices = h("div.notices", {}, noticeStrips(noticesOf(scoreboard)));
  if (!sides.length) {
    return [h("div.top", {}, tableChooser()), notices,
      h("section.hero", {}, h("h1", {}, "Crokinole"), h("p", {}, "Start a game on a phone, and its score will be here."))];
  }
  const rounds = game ? game.rounds.map((round, index) => h("li", {}, h("small", {}, index + 1), round.totals.join("–"))) : [];
  return [
    h("div.top", {}, tableChooser(), h("span", {}, game ? termsOf(game) : "This round"), h("strong", {}, game && (game.winner ? "Final" : progressOf(game)))),
    notices,
    h("div.columns", {}, sides.map((side) => column(side, scoreboard))),
    // The newest round is first in the list and last on the line, so it is the oldest that drop off.
    h("div.bottom", {}, scoreboard.foul ? fitted("foul", scoreboard.foul) : h("ol", { reversed: true }, rounds.slice(-ROUNDS_SHOWN).reverse()), speechButton("quiet"), hideButton(scoreboard)),
  ];
}

// The sides' scores have one size. Each name has its own, so that a long one costs the others nothing.
function fitText(root) {
  const boxes = (selector) => [...root.querySelectorAll(selector)];
  [".points", ".fitted.running", ".tags"].map(boxes).forEach(shrinkToFit);
  boxes(".names, .foul").forEach((box) => shrinkToFit([box]));
}

export const televisionScreen = () => following(h("div.tv"), () => (place.all ? allTables(state.boards) : oneTable(state)), fitText);
