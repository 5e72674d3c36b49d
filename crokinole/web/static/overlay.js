// The overlay for streaming software, as broadcasts have it. `?title=` names the match.

import { state } from "./api.js";
import { h } from "./dom.js";
import { following, noticeStrips, noticesOf } from "./television.js";
import { token } from "./tokens.js";

const title = new URLSearchParams(location.search).get("title");
const COLUMNS = [["twenties", "20s"], ["discs_left", "Left"], ["running", "Round"]];

const hammer = () => h("svg.hammer", { viewBox: "0 0 20 20", role: "img", "aria-label": "Hammer" },
  h("polygon", { points: "9,1 19,11 15.5,14.5 11.9,10.9 3.5,19.3 0.7,16.5 9.1,8.1 5.5,4.5" }));

function bug({ sides, heading, verdict }) {
  const isGame = sides[0].points !== null;
  const columns = COLUMNS.filter(([key]) => (isGame || key !== "running") && sides.some((side) => side[key] !== null));
  const line = (kind, ...cells) => h(`div.${kind}`, { style: `grid-template-columns: minmax(0, 1fr) ${"2.1em ".repeat(columns.length)}2.9em` }, cells);
  const main = (side) => (isGame ? side.points : side.running);
  return [
    title && h("p.title", {}, title),
    line("heads", h("small", {}, heading), columns.map(([, label]) => h("small", {}, label)), h("small", {}, isGame ? "Game" : "Round")),
    sides.map((side, index) => line(side.is_winner ? "strip.winner" : "strip",
      h("span.who", {}, token({ ...side, index }), h("span.name", {}, side.name), side.has_hammer && hammer()),
      columns.map(([key]) => h(`span.${key}`, {}, side[key])), h("strong", {}, main(side) === null ? "–" : main(side)))),
    verdict && h("p.verdict", {}, verdict),
  ];
}

export const overlayScreen = () => following(h("div.overlay"), () =>
  [state.scoreboard && state.scoreboard.sides.length > 0 && bug(state.scoreboard), noticeStrips(noticesOf(state.scoreboard))]);
