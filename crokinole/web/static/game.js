// A game's scoreboard and rounds, and the sheets that start and change it.

import { change, newRequestId, state } from "./api.js";
import { acting, button, capital, closeSheet, confirmIn, fill, h, sheet, token } from "./dom.js";

const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
const number = (attributes) => h("input", { type: "number", inputmode: "numeric", min: 0, ...attributes });
const select = (options, chosen) =>
  h("select", {}, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

export const termsOf = (game) => `${capital(game.rules)}, ${game.to ? `to ${game.to}` : "4 rounds"}`;
export const resultOf = (game) => (game.winner ? `${game.winner} won` : "A draw");
export const roundNumber = (game) => game.rounds.length + game.held.length + 1;

export function scoreboard(game) {
  return h("section.card.scoreboard", { "aria-label": "Scoreboard" },
    h("div.spread.hint", {}, h("span", {}, termsOf(game)), h("span", {}, game.finished ? "Final" : `Round ${roundNumber(game)}`)),
    h("div.columns", {}, game.sides.map((side, index) => h("div.column", {},
      h("strong.points", {}, side.points),
      h("span.name", {}, token(side.color, index), side.name),
      h("small", {}, side.color)))),
    h("p.status", {}, game.finished ? resultOf(game) : [h("b", {}, game.next_starter), " starts · ", h("b", {}, game.hammer), " has the hammer"]));
}

// Typed totals: for a new round, or to correct or confirm `round`.
export function totalsSheet(game, round, title) {
  const request = newRequestId();
  const inputs = game.sides.map((_, index) => [
    number({ value: round?.totals[index], step: 5, required: true }),
    number({ value: round?.twenties[index] ?? 0 }),
  ]);
  const save = acting(async () => {
    const [totals, twenties] = [0, 1].map((column) => inputs.map((pair) => Number(pair[column].value)));
    await change(`/games/${game.id}/rounds${round ? `/${round.id}` : ""}`, { totals, twenties, request, revision: game.revision });
    closeSheet();
    dispatchEvent(new Event("gamechange"));
  });
  sheet(title,
    round?.has_picture && h("img.kept", { src: `/api/rounds/${round.id}/picture`, alt: "The board at the end of this round" }),
    h("form.stack", { onsubmit: save },
      game.sides.map((side, index) => h("div.pair", {}, field(`${side.name}: total`, inputs[index][0]), field("of which 20s", inputs[index][1]))),
      h("button.primary", {}, round ? "Save" : "Book the round")));
}

export function heldRounds(game) {
  return game.held.map((round) => {
    const path = `/games/${game.id}/rounds/${round.id}`;
    const seen = { revision: game.revision };
    return h("section.card.doubt", {},
      h("h2", {}, `Held for you to confirm: ${round.totals.join("–")}`), h("p", {}, round.message),
      h("div.choices", {},
        button("Confirm", () => change(path, { ...seen, totals: round.totals, twenties: round.twenties })),
        button("Look and correct", () => totalsSheet(game, round, "Held round")),
        button("Drop", () => confirmIn("Drop this round?", "Drop it", () => change(`${path}/discard`, seen)), "danger")));
  });
}

export function roundList(game) {
  if (!game.rounds.length) return null;
  const undo = () => confirmIn(`Undo round ${game.rounds.length}?`, "Undo it", async () => {
    await change(`/games/${game.id}/undo`, { revision: game.revision });
    dispatchEvent(new Event("gamechange"));
  });
  const rows = game.rounds.map((round, index) => button([
    h("span.hint", {}, index + 1),
    round.totals.map((total, side) => h("span.cell", {}, token(game.sides[side].color, side), h("b", {}, total),
      round.points[side] > 0 && h("small", {}, `+${round.points[side]}`))),
    round.has_picture ? h("img", { src: `/api/rounds/${round.id}/picture`, alt: "", loading: "lazy" }) : h("span.blank"),
  ], () => totalsSheet(game, round, `Round ${index + 1}`), "row", { "aria-label": `Round ${index + 1}: ${round.totals.join(" to ")}` }));
  return h("section.card", {}, h("div.spread", {}, h("h2", {}, "Rounds"), button("Undo last", undo, "quiet")), h("div", {}, rows.reverse()));
}

export function rematchButton(game) {
  const request = newRequestId();
  return button("Rematch", () => change(`/games/${game.id}/rematch`, { request }), "primary");
}

export function newGameSheet() {
  const request = newRequestId();
  const seating = select([["2/2", "Two players"], ["4/2", "Four, in two teams"], ["3/3", "Three players"], ["4/4", "Four, each alone"]]);
  const names = [0, 1, 2, 3].map((seat) => h("input", { value: state.game?.players[seat], maxlength: 60, required: true, autocomplete: "off" }));
  const colors = ["black", "natural", "red", "blue"].map((usual, side) =>
    select(state.colors.map((color) => [color, capital(color)]), state.game?.sides[side]?.color ?? usual));
  const rules = select([["classic", "Classic: the difference"], ["tournament", "Tournament: 2 for a win"], ["simple", "Simple: keep your total"]]);
  const first = h("select");
  const [to, discs] = [number({ min: 1, placeholder: "usual" }), number({ min: 1, placeholder: "usual" })];
  const seats = h("div.stack");
  const counts = () => seating.value.split("/").map(Number);
  const layOut = () => {
    const [players, sides] = counts();
    if (sides > 2) rules.value = "simple";
    rules.disabled = sides > 2;
    fill(seats, names.slice(0, players).map((name, seat) => h("div.pair", {}, field(`Player ${seat + 1}`, name),
      seat < sides ? field(`Discs ${seat + 1}`, colors[seat]) : h("span.hint", {}, `Partner of player ${seat - 1}`))));
    fill(first, h("option", { value: "" }, "Drawn blind"), names.slice(0, players).map((_, seat) => h("option", { value: seat }, `Player ${seat + 1}`)));
  };
  const start = acting(async () => {
    const [players, sides] = counts();
    const values = (controls, count) => controls.slice(0, count).map((control) => control.value);
    await change("/games", { request, players: values(names, players), colors: values(colors, sides), rules: rules.value,
      to: Number(to.value) || null, discs: Number(discs.value) || null, first: names[first.value]?.value ?? null });
    closeSheet();
  });
  seating.addEventListener("change", layOut);
  layOut();
  sheet("New game", h("form.stack", { onsubmit: start },
    field("Who plays, in clockwise order", seating), seats,
    field("Rules", rules), field("First shot", first),
    h("div.pair", {}, field("Play to", to), field("Discs a side", discs)),
    h("button.primary", {}, "Start the game")));
}
