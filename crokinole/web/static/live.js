// The live view: the camera's picture with its overlay, the running totals and the referee.

import { change, request, state } from "./api.js";
import { addDisc, doubtCards, marks, pixelAt } from "./board.js";
import { button, capital, closeSheet, confirmIn, fillIfChanged, h, sheet, stepper, toast, token } from "./dom.js";
import { scoreboard, titleOf } from "./game.js";
import { placeQuery } from "./place.js";
import { heldRounds, totalsSheet } from "./rounds.js";
import { nextGameButton } from "./setup.js";
import { tableBar } from "./tables.js";

const PICTURE_MS = 90;
const SCENE_MS = 400;
const REPLAY_MS = 130;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const tell = (action, body) => change(`/live/${action}${placeQuery()}`, body);
const freshUrl = (name) => `/api/live/${name}${placeQuery() || "?"}&${Date.now()}`;

async function correct(correction) {
  await tell("correct", correction).catch((error) => {
    toast(error.message);
    throw error;
  });
}

async function replay() {
  const stills = Object.assign(new Image(), { src: freshUrl("replay") });
  await stills.decode().catch(() => Promise.reject(new Error("That shot was too quick to replay.")));
  const size = stills.width;
  const canvas = h("canvas.replay", { width: size, height: size, role: "img", "aria-label": "The last shot in slow motion" });
  sheet("The last shot, slowly", canvas);
  for (let n = 0; canvas.checkVisibility?.() ?? canvas.offsetParent; n = (n + 1) % (stills.height / size + 6)) {
    canvas.getContext("2d").drawImage(stills, 0, -size * Math.min(n, stills.height / size - 1));
    await pause(REPLAY_MS);
  }
}

function shotCard({ shot, fouled_twenties: fouled }) {
  return shot && h(shot.foul ? "section.card.doubt" : "section.card", { "aria-label": "Last shot" },
    h("p", { "aria-live": "polite" }, shot.caption),
    h("div.choices", {},
      button("Replay", replay),
      button(shot.foul ? "Not a foul" : "It was a foul", () => tell("overrule", { foul: !shot.foul })),
      [...new Set(fouled)].map((color) => button(`Strike ${color}'s foul 20`, () => tell("twenty", { color, by: -1 }), "danger"))));
}

function totalsCard(live, game) {
  const nameOf = (color) => game?.sides.find((side) => side.color === color)?.name ?? capital(color);
  return h("section.card", { "aria-label": "This round" },
    h("h1", {}, live.over ? "Round over: clear the board" : "This round"),
    live.sides.length ? live.sides.map((side, index) => h("div.side", {},
      token(side.color, index),
      h("span.name", {}, nameOf(side.color), side.discs_left != null && h("small", {}, `${side.discs_left} left${live.turn === side.color ? " · to shoot" : ""}`)),
      stepper(`20 for ${side.color}`, side.twenties, (by) => tell("twenty", { color: side.color, by })),
      h("strong.total", {}, side.total))) : h("p.hint", {}, "The sides appear as their discs are shot."),
    h("div.choices", {},
      !live.over && button("End the round", () => confirmIn("End the round now?", "End it", () => tell("end"))),
      undoButton(live.undo),
      live.redo && button(live.redo, () => tell("redo"))));
}

// It names the step that it showed, so a round that has just ended, or another phone, makes it undo nothing else.
function undoButton(undo) {
  if (!undo) return button("Undo", () => {}, "", { disabled: true });
  const send = () => tell("undo", { step: undo.step }).finally(closeSheet);
  return button(undo.label, undo.asks_first ? () => confirmIn(`${undo.label}?`, "Take it back", send) : send);
}

// Players often count their 20s after the discs are swept off.
function lastRoundCard(live, game) {
  const booked = game && game.rounds.find((round) => round.id === live.round_id);
  return (live.round || live.notice) && h("section.card", { "aria-label": "Last round" },
    h("p.hint", {}, !live.round_id && live.round && `${live.round.caption} `, live.notice),
    booked && !live.over && button("Add 20s to it, or correct it", () => totalsSheet(game, booked, `Round ${game.rounds.indexOf(booked) + 1}`)));
}

// Why the camera's rounds do not go to the game on this screen, and the way to send them there.
export function bookingCard(live, game) {
  const elsewhere = game && live.game_id !== game.id;
  return live.warning && h("section.card.doubt", { "aria-label": "Booking" }, h("p", {}, live.warning),
    !live.booking ? button(game ? `Book them for ${titleOf(game)}` : "Book them in the next game", () => tell("book"))
      : elsewhere && button(`Count it for ${titleOf(game)}`, () => tell("book")));
}

export function liveScreen() {
  const camera = h("img", { alt: "The camera's picture" });
  const overlay = h("svg.board", { role: "group", "aria-label": "The board",
    onclick: (event) => scene.rings && addDisc(pixelAt(event), colors(), correct) });
  const [status, cards, doubts, match] = [h("figcaption", { role: "status" }), h("div.stack"), h("div.stack"), h("div.stack")];
  const root = h("div.review.live", {}, h("figure", {}, h("div.camera", {}, camera, overlay), status), h("div.stack", {}, cards, doubts, match));
  const colors = () => [...new Set([...(state.live?.sides.map((side) => side.color) ?? []), ...(scene.sides?.map((side) => side.color) ?? [])])];
  let scene = {};

  async function repeat(everyMs, step) {
    do {
      if (!document.hidden && state.live) await step().catch(() => {});
      await pause(everyMs);
    } while (root.isConnected);
  }
  repeat(PICTURE_MS, async () => {
    const response = await fetch(freshUrl("picture"), { signal: AbortSignal.timeout(4000) });
    const old = camera.src;
    if (response.ok) camera.src = URL.createObjectURL(await response.blob());
    if (response.ok) URL.revokeObjectURL(old);
  });
  repeat(SCENE_MS, async () => {
    scene = await request(`/live/scene${placeQuery()}`, null, 4000);
    update();
  });

  function update() {
    const { live, game } = state;
    if (!live) return fillIfChanged(status, null, () => "No camera is being watched. Start one with: crokinole watch");
    const { time_s: _, waiting_for: waiting, ...steady } = live;
    if (scene.size) overlay.setAttribute("viewBox", `-0.5 -0.5 ${scene.size.join(" ")}`);
    overlay.classList.toggle("stale", Boolean(waiting));
    fillIfChanged(overlay, [scene, live.to_lift], () => scene.rings && marks(scene, colors(), correct, live.to_lift));
    fillIfChanged(status, [waiting, live.aiming], () => (waiting ? `Waiting for ${waiting}…` : live.aiming.join(" ") || "Watching. Tap a disc to correct it."));
    const own = game && [null, game.id].includes(live.game_id) ? game : null;
    fillIfChanged(cards, [steady, game, state.tables], () =>
      [tableBar(), bookingCard(live, game), totalsCard(live, own), lastRoundCard(live, game), shotCard(live)]);
    fillIfChanged(doubts, scene.doubts, () => scene.doubts && doubtCards(scene, freshUrl("picture"), correct));
    fillIfChanged(match, [game, state.earlier], () => [game && [heldRounds(game, state.earlier), scoreboard(game)], nextGameButton(game)]);
  }
  return { root, update };
}
