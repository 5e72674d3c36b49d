// The television's scoreboard, and the overlay for streaming software.

import { goTo, hasTables, state } from "./api.js";
import { button, capital, fillIfChanged, h, select, token } from "./dom.js";
import { progressOf, tableLabel, termsOf } from "./game.js";
import { place } from "./place.js";

const ALL = "";

// Tournament play forbids telling players the running score or the hammer.
let hiding = { 1: true, 0: false }[new URLSearchParams(location.search).get("hide")];
const isHidden = ({ game, live }) => hiding ?? (game ? game.rules === "tournament" : Boolean(live?.tournament));

function columns(board) {
  const { game } = board;
  // Not a round that began in another game, nor one from a camera that could be at any of several boards.
  const isOurs = (live) => (live.booking ? !game || live.game_id === game.id : !place.all && !hasTables());
  const live = board.live && isOurs(board.live) ? board.live : null;
  const sides = game?.sides ?? live?.sides.map(({ color }) => ({ color, name: capital(color) })) ?? [];
  return sides.map((side, index) => {
    const now = live?.sides.find((other) => other.color === side.color);
    const shown = !isHidden(board) || live?.over;
    const has = (player) => game && game.teams[index].includes(player);
    return {
      ...side,
      running: live && (!game || game.status === "in_play") ? (shown ? now?.total ?? 0 : "–") : null,
      tags: [
        live?.turn === side.color && "To shoot",
        now?.discs_left != null && `${now.discs_left} left`,
        has(game?.next_starter) && !live?.turn && "Starts",
        has(game?.hammer) && !isHidden(board) && "Hammer",
        game?.winner === side.name && "Winner",
      ].filter(Boolean),
    };
  });
}

function following(root, build) {
  const update = () => {
    const { game, live, table, tables } = state;
    const data = place.all
      ? { boards: state.boards.map((board) => ({ table: board.table, game: board.game, sides: columns(board) })) }
      : { sides: columns(state), game, shot: live && live.shot, hidden: isHidden(state), table, tables };
    fillIfChanged(root, data, () => build(data, update));
  };
  return { root, update };
}

function tableChooser() {
  const names = place.all ? state.boards.map((board) => board.table) : [...new Set([...state.tables, state.table])];
  return (place.all || hasTables()) && select([...names.map((name) => [name, tableLabel(name)]), [ALL, "All tables"]], place.all ? ALL : state.table,
    { "aria-label": "Table", onchange: ({ target }) => goTo(target.value === ALL ? { all: true } : { table: target.value }) });
}

function strips(sides) {
  return sides.map((side, index) => h("div.strip", {}, token(side.color, index), h("span.name", {}, side.name),
    side.tags.includes("Hammer") && h("small", {}, "hammer"),
    side.points != null && side.running != null && h("span.running", {}, side.running),
    h("strong", {}, side.points ?? side.running)));
}

// The type is as large as the grid leaves room for, across and down.
function allTables(boards) {
  const across = Math.ceil(Math.sqrt(boards.length));
  const lines = Math.ceil(boards.length / across) * (1 + Math.max(2, ...boards.map((board) => board.sides.length)));
  const size = `grid-template-columns: repeat(${across}, minmax(0, 1fr)); font-size: min(${5.5 / across}vw, ${36 / lines}vh)`;
  return [
    h("div.spread.top", {}, tableChooser()),
    h("div.boards", { style: size }, boards.map(({ table, game, sides }) => h("section", { "aria-label": tableLabel(table) },
      h("div.spread.top", {}, h("strong", {}, tableLabel(table)), h("span", {}, game ? progressOf(game) : "No game")), strips(sides)))),
  ];
}

export const televisionScreen = () => following(h("div.tv"), ({ boards, sides, game, shot, hidden }, update) => {
  if (boards) return allTables(boards);
  if (!sides.length) {
    return [h("div.spread.top", {}, tableChooser()),
      h("section.hero", {}, h("h1", {}, "Crokinole"), h("p", {}, "Start a game on a phone, and its score will be here."))];
  }
  const toggle = () => {
    hiding = !hidden;
    const address = new URL(location);
    address.searchParams.set("hide", Number(hiding));
    history.replaceState(null, "", address);
    update();
  };
  return [
    h("div.spread.top", {}, tableChooser(), h("span", {}, game ? termsOf(game) : "This round"), h("strong", {}, game && progressOf(game))),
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

export const overlayScreen = () => following(h("div.overlay"), ({ sides }) => strips(sides));
