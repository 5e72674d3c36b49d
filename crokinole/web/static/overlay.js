// The overlay for streaming software, as broadcasts have it. `?title=` names the match.

import { state } from "./api.js";
import { displayScreen, mainScoreOf, notices, sidesOn } from "./display.js";
import { h } from "./dom.js";
import { token } from "./tokens.js";

const title = new URLSearchParams(location.search).get("title");
const COLUMNS = [
  { key: "twenties", label: "20s" },
  { key: "discs_left", label: "Left" },
  { key: "running", label: "Round" },
];

const hammer = () =>
  h(
    "svg.hammer",
    { viewBox: "0 0 20 20", role: "img", "aria-label": "Hammer" },
    h("polygon", { points: "9,1 19,11 15.5,14.5 11.9,10.9 3.5,19.3 0.7,16.5 9.1,8.1 5.5,4.5" }),
  );

function scorebug(sides, { heading, verdict }) {
  const isGame = sides[0].points !== null;
  // With no game, the running total is the main score, and needs no column of its own.
  const isShown = ({ key }) =>
    (isGame || key !== "running") && sides.some((side) => side[key] !== null);
  const columns = COLUMNS.filter(isShown);
  const style = `grid-template-columns: minmax(0, 1fr) ${"2.1em ".repeat(columns.length)}2.9em`;
  const labels = [heading, ...columns.map(({ label }) => label), isGame ? "Game" : "Round"];
  const strip = (side) =>
    h(
      side.is_winner ? "div.strip.winner" : "div.strip",
      { style },
      h("span.who", token(side), h("span.name", side.name), side.has_hammer && hammer()),
      columns.map(({ key }) => h(`span.${key}`, side[key])),
      h("strong", mainScoreOf(side)),
    );
  return [
    title && h("p.title", title),
    h(
      "div.heads",
      { style },
      labels.map((label) => h("small", label)),
    ),
    sides.map(strip),
    verdict && h("p.verdict", verdict),
  ];
}

function build() {
  const sides = sidesOn(state);
  return [sides.length > 0 && scorebug(sides, state.scoreboard), notices(state.scoreboard)];
}

export const overlayScreen = () => displayScreen(h("div.overlay"), build);
