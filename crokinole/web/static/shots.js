// A game shot by shot, on a drawn board. The address holds the shot, so it outlasts a reload.

import { change } from "./api.js";
import { button, capital, choice, fill, h, select } from "./dom.js";
import { drawnBoard, drawnDisc, drawnPath } from "./diagram.js";
import { fetched } from "./fetched.js";
import { figureRows, stopMap } from "./figures.js";
import { closing, sheet } from "./sheet.js";
import { sidesOf, token } from "./tokens.js";

const REVIEW_MS = 5000;
const UNKNOWN_SIDE = { paint: "#8b8d91", index: 0 };

const stepsOf = (rounds) => rounds.flatMap((round) => round.shots.map((shot) => ({ round, shot, key: `${round.id}-${shot.number}` })));
const roundLabel = (round) => `${round.number ? `Round ${round.number}` : "Held round"}: ${round.totals.join("–")}`;
const callLabel = (call) => capital(call.replace("_", " "));
const isAt = (one, other) => one.color === other.color && String(one.xy_mm) === String(other.xy_mm);

function board(sides, { round, shot }, label) {
  if (!round.board) return h("p.hint", {}, "No drawing was kept of this round.");
  const sideOf = ({ color }) => sides.find((side) => side.color === color) || UNKNOWN_SIDE;
  const disc = (kind) => (placed) => drawnDisc(sideOf(placed), placed.xy_mm, round.board.disc_radius_mm, kind);
  const [own] = shot.paths;
  const start = own && own.points_mm.length > 1 ? [{ color: own.color, xy_mm: own.points_mm[0] }] : [];
  const left = shot.before.filter((old) => !shot.after.some((now) => isAt(old, now)));
  return drawnBoard(round.board, label, [[...left, ...start].map(disc("was")),
    shot.paths.map((path) => drawnPath(sideOf(path), path.points_mm)), shot.after.map(disc("disc"))]);
}

function describe(shot, calls) {
  const call = shot.call === "unsure" && shot.overruled ? "as the players called it" : calls[shot.call];
  const feats = [shot.twenty && (shot.open ? "An open 20." : "A 20."), !shot.twenty && shot.open && "An open shot.",
    shot.takeouts > 0 && `${shot.takeouts} taken out.`];
  return [`${shot.foul ? `A foul: ${call}` : capital(call)}.`, ...feats].filter(Boolean).join(" ");
}

function callSheet({ game, calls }, { round, shot }) {
  const send = (call) => change(`/games/${game.id}/rounds/${round.id}/shots/${shot.number}`, { call, revision: game.revision })
    .finally(() => dispatchEvent(new Event("redraw")));
  sheet(`Shot ${shot.number} was`,
    h("div.choices", {}, Object.keys(calls).map((call) => choice(callLabel(call), call === shot.call, closing(() => send(call))))),
    h("p.hint", {}, "This changes the player’s figures. The round’s totals stay as they were booked."));
}

function stepper(review, steps, position) {
  const sides = sidesOf(review.game);
  const root = h("section.card.review", { "aria-label": "Shot by shot" });
  const watched = review.rounds.filter((round) => round.shots.length);

  function go(index) {
    position.key = steps[index].key;
    history.replaceState(history.state, "", `#/shots/${review.game.id}.${position.key}`);
    draw(index);
  }

  function draw(index) {
    const { round, shot } = steps[index];
    const [words, side] = [describe(shot, review.calls), sides.find(({ color }) => color === shot.color)];
    const jump = ({ target }) => go(steps.findIndex((step) => String(step.round.id) === target.value));
    fill(root,
      select(watched.map((other) => [other.id, roundLabel(other)]), round.id, { "aria-label": "Round", onchange: jump }),
      board(sides, steps[index], words),
      h("div.running", { "aria-label": "Running totals" }, sides.map((each) => h("span", {}, token(each), h("span.name", {}, each.name), h("b", {}, shot.totals[each.index])))),
      h("div.shot-steps", {}, button("‹", () => go(index - 1), "", { "aria-label": "Previous shot", disabled: index === 0 }),
        h("span", {}, h("small", {}, `Shot ${shot.number} of ${round.shots[round.shots.length - 1].number}`),
          h("span.name", {}, side && token(side), shot.player || capital(shot.color))),
        button("›", () => go(index + 1), "primary", { "aria-label": "Next shot", disabled: index === steps.length - 1 })),
      h(shot.foul ? "p.words.danger" : "p.words", { "aria-live": "polite" }, words),
      button("Correct the call", () => callSheet(review, steps[index])),
      round.unseen_stretches > 0 && h("p.hint", {}, "Part of this round was not seen, so shots may be missing."));
  }

  draw(Math.max(steps.findIndex(({ key, round }) => [key, String(round.id)].includes(position.key)), 0));
  return root;
}

const playerCard = (player) => h("section.card", {}, h("h2.name", {}, player.name), figureRows(player.figures), stopMap(player.stops_mm),
  h("a.button.quiet", { href: `#/players/${encodeURIComponent(player.name)}` }, "Over all games"));

// The argument is GAME, GAME.ROUND or GAME.ROUND-SHOT.
export function reviewScreen(argument = "") {
  const [id, key] = argument.split(".");
  const position = { key };
  const { root, update } = fetched(() => `/games/${Number(id)}/shots`, (review) => {
    const steps = stepsOf(review.rounds);
    return [steps.length ? stepper(review, steps, position) : h("section.card", {}, h("p", {}, "No camera has watched a round of this game, so it has no shots.")),
      review.players.map(playerCard), h("a.button.quiet", { href: `#/games/${review.game.id}` }, "Back to the game")];
  }, REVIEW_MS);
  return { root: h("div.narrow", {}, root), update };
}
