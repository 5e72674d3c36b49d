// Starting, resuming and ending games.

import { change, goTo, hasTables, newRequestId, request, state } from "./api.js";
import { acting, button, capital, closeSheet, field, fill, h, numberInput, select, sheet } from "./dom.js";
import { tableLabel, titleOf } from "./game.js";
import { changeGame, confirmChange } from "./rounds.js";

const SEATINGS = [["2/2", "Two players"], ["4/2", "Four, in two teams"], ["3/2", "One against two"], ["3/3", "Three players"], ["4/4", "Four, each alone"]];
const RULES = [["classic", "Classic: the difference"], ["tournament", "Tournament: 2 for a win"], ["simple", "Simple: keep your total"]];

const isUnfinished = (game) => game && ["in_play", "waiting"].includes(game.status);
const colorSelect = (chosen) => select([...new Set([...state.colors, chosen])].map((color) => [color, capital(color)]), chosen);

// Puts a game at this phone's board, or at another if the players say so, and takes the phone there.
async function seat(path, body, where = { table: state.table }) {
  try {
    const game = await change(path, { ...body, ...where, ask: true });
    await goTo({ table: hasTables() || game.table !== state.table ? game.table : null });
  } catch (error) {
    if (!error.busy) throw error;
    return askForBoard(error.game, (answer) => seat(path, body, answer));
  }
  closeSheet();
  location.hash = "#/";
}

async function askForBoard(other, answer) {
  const { boards } = await request("/tables");
  const free = boards.filter((board) => !isUnfinished(board.game));
  sheet("Are you at another board?",
    h("p", {}, `The game of ${titleOf(other)} is not finished.`),
    free.map(({ table }) => button(`Yes: ${tableLabel(table)}`, () => answer({ table }))),
    button(boards.length > 1 ? "Yes, at a new table" : "Yes, at another board", () => answer({ new_table: true }), "primary"),
    button("No, take this board over", () => answer({ table: other.table, replacing: other.id })),
    h("p.hint", {}, "A game that is put aside can be resumed from the history."));
}

// A game that is still at its own table is joined there.
async function resume(game) {
  const { boards } = await request("/tables");
  const isAtItsTable = boards.some((board) => board.game && board.game.id === game.id);
  await seat(`/games/${game.id}/resume`, {}, { table: isAtItsTable ? game.table : state.table });
}

export const resumeButton = (game) => button("Resume this game", () => resume(game), "primary");

export function nextGameButton(game) {
  if (!game) return button("Start a game", newGameSheet, "primary");
  if (game.status === "abandoned") return resumeButton(game);
  // Phones that ask for the same rematch get one game.
  const once = { request: `rematch ${game.id} ${game.revision}` };
  return game.finished && button("Rematch", () => seat(`/games/${game.id}/rematch`, once), "primary");
}

export function newGameSheet() {
  const request = newRequestId();
  const last = state.game || { players: [], sides: [] };
  const seating = select(SEATINGS);
  const names = [0, 1, 2, 3].map((seat) => h("input", { value: last.players[seat], maxlength: 60, required: true, autocomplete: "off" }));
  const colors = ["black", "natural", "red", "blue"].map((usual, side) => colorSelect(last.sides[side] ? last.sides[side].color : usual));
  const headStarts = colors.map(() => numberInput({ placeholder: "none" }));
  const rules = select(RULES);
  const first = h("select");
  const [to, discs] = [numberInput({ min: 1, placeholder: "usual" }), numberInput({ min: 1, placeholder: "usual" })];
  const [seats, handicaps] = [h("div.stack"), h("div.halves")];
  const counts = () => seating.value.split("/").map(Number);
  const layOut = () => {
    const [players, sides] = counts();
    if (sides > 2) rules.value = "simple";
    rules.disabled = sides > 2;
    fill(seats, names.slice(0, players).map((name, seat) => h("div.pair", {}, field(`Player ${seat + 1}`, name),
      seat < sides ? field(`Discs ${seat + 1}`, colors[seat]) : h("span.hint", {}, `Partner of player ${players === 3 ? 2 : seat - 1}`))));
    fill(first, h("option", { value: "" }, "Drawn blind"), names.slice(0, players).map((_, seat) => h("option", { value: seat }, `Player ${seat + 1}`)));
    fill(handicaps, headStarts.slice(0, sides).map((input, side) => field(`Head start ${side + 1}`, input)));
  };
  const start = acting(() => {
    const [players, sides] = counts();
    const values = (controls, count) => controls.slice(0, count).map((control) => control.value);
    const headStart = Object.fromEntries(values(colors, sides).map((color, side) => [color, Number(headStarts[side].value)]));
    return seat("/games", { request, players: values(names, players), colors: values(colors, sides), rules: rules.value,
      to: Number(to.value) || null, discs: Number(discs.value) || null, first: first.value ? names[first.value].value : null, head_start: headStart });
  });
  seating.addEventListener("change", layOut);
  layOut();
  sheet(hasTables() ? `${tableLabel(state.table)}: new game` : "New game", h("form.stack", { onsubmit: start },
    field("Who plays, in clockwise order", seating), seats,
    h("div.halves", {}, field("First shot", first), field("Play to", to)),
    h("div.pair", {}, field("Rules", rules), field("Discs a side", discs)), handicaps,
    h("button.primary", {}, "Start the game")));
}

export function gameSheet(game) {
  const colors = game.sides.map((side) => colorSelect(side.color));
  let seen = game;
  const recolor = acting(async () => {
    await changeGame(seen, "colors", { colors: colors.map((control) => control.value) }).catch((error) => {
      seen = error.game || seen;
      throw error;
    });
    closeSheet();
  });
  const abandon = () => confirmChange("Abandon this game? It will count in nobody's record.", "Abandon it", seen, "abandon");
  const leave = () => location.hash.startsWith("#/games") && location.replace("#/history");
  const remove = () => confirmChange(`Delete ${titleOf(game)} for good?`, "Delete it", seen, "delete", leave);
  sheet(titleOf(game),
    h("form.stack", { onsubmit: recolor },
      h("div.halves", {}, game.sides.map((side, index) => field(`${side.name}: discs`, colors[index]))),
      h("p.hint", {}, "The rounds so far stay with their players."),
      h("button", {}, "Change the colours")),
    h("div.choices", {}, isUnfinished(game) && button("Abandon", abandon, "danger"), button("Delete", remove, "danger")));
}
