// The form for a new game. The server says which seatings there are, and what each can play.

import { hasTables, newRequestId, request, state } from "./api.js";
import { acting, capital, field, fill, h, nameInput, numberInput, options, select } from "./dom.js";
import { tableLabel } from "./game.js";
import { seat } from "./seat.js";
import { sheet } from "./sheet.js";

const RULES = { classic: "Classic: the difference", tournament: "Tournament: 2 for a win", simple: "Simple: keep your total" };

export const colorSelect = (chosen) => select([...new Set([...Object.keys(state.paints), chosen])].map((color) => [color, capital(color)]), chosen);

export async function newGameSheet() {
  const { seatings } = await request("/games/seatings");
  const once = newRequestId();
  const last = state.game || { players: [], sides: [], rules: null };
  const widest = seatings[seatings.length - 1];
  const asLast = seatings.findIndex(({ sides, colors }) => sides.length === last.players.length && colors.length === last.sides.length);

  const seatingMenu = select(seatings.map(({ label }, n) => [n, label]), asLast);
  const names = widest.sides.map((_, player) => nameInput(last.players[player]));
  const colors = widest.colors.map((usual, side) => colorSelect(last.sides[side] ? last.sides[side].color : usual));
  const headStarts = colors.map(() => numberInput({ placeholder: "none" }));
  const [rules, first, to, discs] = [h("select"), h("select"), numberInput({ min: 1 }), numberInput({ min: 1 })];
  const [seats, handicaps, notes] = [h("div.stack"), h("div.halves"), h("p.ask", { role: "status" })];
  // What was asked for outlasts a seating that cannot have it.
  const wanted = { rules: asLast >= 0 && seatings[asLast].terms.length > 1 ? last.rules : null, first: "" };

  const seating = () => seatings[seatingMenu.value];
  const players = () => seating().sides.map((_, player) => names[player].value.trim() || `Player ${player + 1}`);

  function layOutSeats() {
    const { sides } = seating();
    fill(seats, sides.map((side, player) => h("div.pair", {}, field(`Player ${player + 1}`, names[player]),
      sides.indexOf(side) === player ? field(`Discs ${side + 1}`, colors[side]) : h("span.hint.partner", {}, `Partner of player ${sides.indexOf(side) + 1}`))));
    fill(handicaps, seating().colors.map((_, side) => field(`Head start ${side + 1}`, headStarts[side])));
    layOutTerms();
  }

  function layOutTerms() {
    const { terms } = seating();
    const chosen = terms.find((usual) => usual.rules === wanted.rules) || terms[0];
    fill(rules, options(terms.map((usual) => [usual.rules, RULES[usual.rules]]), chosen.rules));
    fill(first, options([["", "Drawn blind"], ...players().map((name, player) => [String(player), name])], wanted.first));
    to.placeholder = chosen.to || "by rounds";
    discs.placeholder = chosen.discs;
    fill(notes, terms.length === 1 && `So many sides can only play ${chosen.rules} rules. `,
      first.value !== wanted.first && `There is no player ${Number(wanted.first) + 1} now, so the first shot is drawn blind.`);
  }

  function start() {
    const sides = seating().colors.map((_, side) => [colors[side].value, Number(headStarts[side].value)]);
    return seat("/games", { request: once, players: seating().sides.map((_, player) => names[player].value), colors: sides.map(([color]) => color),
      rules: rules.value, to: Number(to.value) || null, discs: Number(discs.value) || null,
      first: first.value ? names[first.value].value : null, head_start: Object.fromEntries(sides) });
  }

  seatingMenu.addEventListener("change", layOutSeats);
  seats.addEventListener("input", layOutTerms);
  for (const [name, menu] of Object.entries({ rules, first })) {
    menu.addEventListener("change", () => {
      wanted[name] = menu.value;
      layOutTerms();
    });
  }
  layOutSeats();
  sheet(hasTables() ? `${tableLabel(state.table)}: new game` : "New game", h("form.stack", { onsubmit: acting(start) },
    field("Who plays, in clockwise order", seatingMenu), notes, seats, field("Rules", rules), field("First shot", first),
    h("div.halves", {}, field("Play to", to), field("Discs a side", discs)), handicaps,
    h("button.primary", {}, "Start the game")));
}
