// A game's rounds, and the sheets that book and change them.

import { change, newRequestId, requestPicture, state } from "./api.js";
import { acting, button, field, fill, h, numberInput } from "./dom.js";
import { titleOf } from "./game.js";
import { savablePicture } from "./share.js";
import { closeSheet, confirmIn, navigate, sheet } from "./sheet.js";
import { sidesOf, token } from "./tokens.js";

const picturePath = (game, round) => `/rounds/${round.id}/picture?revision=${game.revision}`;

// Only a change that names the revision on the screen is made.
export async function changeGame(game, action, body = {}) {
  try {
    return await change(`/games/${game.id}/${action}`, { revision: game.revision, ...body });
  } finally {
    dispatchEvent(new Event("redraw"));
  }
}

// After a conflict the question may be about another round, so it is taken down.
export function confirmChange(title, label, game, action, then = () => {}) {
  confirmIn(title, label, () => changeGame(game, action).then(then, (error) => {
    if (error.game) closeSheet();
    throw error;
  }));
}

// What someone else did meanwhile: to `round` if one is being corrected, or else to the last.
export function conflictMessage({ message, game, moved_on: movedOn }, round) {
  if (!movedOn) return message;
  const now = round ? [...game.rounds, ...game.held].find(({ id }) => id === round.id) : game.rounds[game.rounds.length - 1];
  const news = now ? `: ${round ? "this round" : `round ${game.rounds.length}`} is ${now.totals.join("–")}` : "";
  return `Someone else has just changed the game${news}. ${round ? "Save again to change it" : "Book again if yours is another round"}.`;
}

function sideInputs(round, side) {
  const total = numberInput({ value: round && round.totals[side], required: true });
  const twenties = numberInput({ value: round ? round.twenties[side] : 0 });
  if (round && round.from_discs) {
    // Until a total is typed over, it shows what the scorer will make of the 20s.
    const follow = () => (total.value = round.totals[side] + state.disc_values[0] * (twenties.value - round.twenties[side]));
    twenties.addEventListener("input", follow);
    total.addEventListener("input", () => twenties.removeEventListener("input", follow));
  }
  return [total, twenties];
}

function pictureButton(game, round, title) {
  const name = `crokinole-game-${game.id}-${title.toLowerCase().replace(" ", "-")}`;
  const enlarge = async () => sheet(title, savablePicture(await requestPicture(picturePath(game, round)), name));
  return button([h("img", { src: `/api${picturePath(game, round)}`, alt: "" }), "See, save or share the picture"], enlarge, "thumbnail");
}

// Typed totals: for a new round, or to correct or confirm `round`.
export function totalsSheet(game, round, title) {
  const request = newRequestId();
  const inputs = game.sides.map((_, side) => sideInputs(round, side));
  const submit = h("button.primary", {}, round ? "Save" : "Book the round");
  const actions = h("div.stack", {}, submit);
  let seen = game;

  async function save(ask) {
    const [totals, twenties] = [0, 1].map((column) => inputs.map((pair) => Number(pair[column].value)));
    try {
      await changeGame(seen, round ? `rounds/${round.id}` : "rounds", { totals, twenties, request, ask });
    } catch (error) {
      if (error.fewest_twenties) return askAboutTwenties(error);
      seen = error.game || seen;
      throw new Error(conflictMessage(error, round));
    }
    await closeSheet();
  }

  function askAboutTwenties({ message, fewest_twenties: fewest }) {
    const accept = () => {
      inputs.forEach((pair, side) => (pair[1].value = fewest[side]));
      return save(false);
    };
    fill(actions, h("section.card.doubt", { role: "alert" }, h("p", {}, message, " The 20s break ties in the standings."),
      button("Count those 20s", accept, "primary"), button("Leave them as typed", () => save(false))));
  }

  sheet(title,
    round && round.message && h("p.card.doubt", {}, round.message),
    round && round.has_picture && pictureButton(game, round, title),
    round && round.has_shots && button("Step through its shots", () => navigate(`#/shots/${game.id}.${round.id}`)),
    h("form.stack", { onsubmit: acting(() => save(true)), oninput: () => submit.isConnected || fill(actions, submit) },
      game.sides.map((side, index) => h("div.pair", {}, field(`${side.name}: total`, inputs[index][0]), field("of which 20s", inputs[index][1]))),
      round && h("p.hint", {}, round.from_discs ? "The total follows the 20s." : "A typed total includes the 20s, and stays as it is."),
      actions),
    round && round.message && dropButton(game, round));
}

const confirmButton = (game, round, label) =>
  button(label, () => changeGame(game, `rounds/${round.id}`, { totals: round.totals, twenties: round.twenties }), "primary");
const lookButton = (game, round, label) => button(label, () => totalsSheet(game, round, "Held round"));
const dropButton = (game, round) => button("Drop", () => confirmChange("Drop this round?", "Drop it", game, `rounds/${round.id}/discard`), "danger");

// `next` is the game that has since taken this one's place.
function heldRound(game, round, next) {
  const late = round.after_the_end;
  const movable = next && next.round_in_play;
  return h("section.card.doubt", {},
    h("h2", {}, `${late || next ? "Held" : "Held for you to confirm"}: ${round.totals.join("–")}`),
    next && h("p.hint", {}, `From the game before, ${titleOf(game)}.`),
    h("p", {}, round.message, late && !movable && " Start the next game to book it there."),
    movable && button("Book it in this game", () => changeGame(game, `rounds/${round.id}/move`, { into: next.id })),
    !late && confirmButton(game, round, next ? "Confirm it in that game" : "Confirm"),
    h("div.even", {}, !late && lookButton(game, round, "Look and correct"), dropButton(game, round)));
}

// The first held round in one line. One that needs more than a yes is settled on the first screen.
export function heldStrip(game, earlier) {
  const [round] = [...game.held, ...(earlier ? earlier.held : [])];
  const isPlain = game.held.includes(round) && !round.after_the_end;
  return round && h("section.held-strip", { "aria-label": "Held round" },
    h("p", {}, h("b", {}, `Held: ${round.totals.join("–")}. `), round.message),
    isPlain ? [lookButton(game, round, "Look"), confirmButton(game, round, "Confirm")] : h("a.button", { href: "#/" }, "Settle it"));
}

export function heldRounds(game, earlier) {
  return [earlier && earlier.held.map((round) => heldRound(earlier, round, game)), game.held.map((round) => heldRound(game, round))];
}

export function roundList(game) {
  const last = game.rounds[game.rounds.length - 1];
  const undo = () => confirmChange(`Undo round ${game.rounds.length}, ${last.totals.join("–")}?`, "Undo it", game, "undo");
  const rows = game.rounds.map((round, index) => button(h("span.round", {},
    h("span.hint", {}, index + 1),
    h("span.cells", {}, sidesOf(game).map((side) => h("span", {}, token(side), h("b", {}, round.totals[side.index]),
      round.points[side.index] > 0 && h("small", {}, ` +${round.points[side.index]}`)))),
    round.has_picture && h("img", { src: `/api${picturePath(game, round)}`, alt: "", loading: "lazy" }),
  ), () => totalsSheet(game, round, `Round ${index + 1}`), "row", { "aria-label": `Round ${index + 1}: ${round.totals.join(" to ")}` }));
  return (last || game.redo) && h("section.card", {},
    h("div.spread", {}, h("h2", {}, "Rounds"), last && button("Undo last", undo, "quiet")),
    game.redo && button(`Redo ${game.redo}`, () => changeGame(game, "redo")),
    h("div", {}, rows.reverse()),
    last && h("a.button", { href: `#/shots/${game.id}` }, game.rounds.some((round) => round.has_shots) ? "Shot by shot, and figures" : "The players’ figures"));
}
