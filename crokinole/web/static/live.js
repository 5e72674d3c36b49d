// The live view: the camera's picture with its marks, the running totals and the referee.

import { change, isLost, newRequestId, poll, pollPicture, repeatWhileShown, state } from "./api.js";
import { NO_SIDES_YET, correctableBoard, setStageSides } from "./board.js";
import { button, fillIfChanged, h } from "./dom.js";
import { doubtCards, doubtsButton } from "./doubts.js";
import { gameCard, titleOf, turnOf } from "./game.js";
import { nextGameButton } from "./manage.js";
import { placeQuery } from "./place.js";
import { practiceButtons, practicePanel } from "./practice.js";
import { shotCard } from "./referee.js";
import { heldStrip, totalsSheet } from "./rounds.js";
import { closeSheet, confirmSheet } from "./sheet.js";
import { speechButton } from "./speech.js";
import { tableBar } from "./tables.js";
import { compactName, nameOf, sideRow } from "./tokens.js";

const PICTURE_MS = 90;
const SCENE_MS = 400;

// Sends changes that name the round and the shot of `live`, as they were shown.
const posterFor =
  ({ round_name, shot_number }) =>
  (action, body) =>
    change(`/live/${action}${placeQuery()}`, {
      round_name,
      shot_number,
      request: newRequestId(),
      ...body,
    });
const freshPath = (name) => `/live/${name}${placeQuery({ at: Date.now() })}`;
const pictureUrl = () => `/api${freshPath("picture")}`;
const replayUrl = () => `/api${freshPath("replay")}`;
const cameraLink = (label) => h("a.button", { href: "#/camera" }, label);

function headline(live, game) {
  const turn = !live.over && turnOf(game, live);
  let words = live.over ? "Round over" : "This round";
  if (turn) words = [compactName(turn.name), ` ${turn.does}`];
  return h("h1", { "aria-live": "polite" }, words);
}

function sideRows(live, sides) {
  if (!sides.length) return h("p.hint", NO_SIDES_YET);
  return sides.map((side) => {
    const row = sideRow(side, {
      note: side.discs_left === null ? side.color : `${side.discs_left} left`,
      twenties: side.twenties,
      count: (by) => posterFor(live)("twenty", { color: side.color, by }),
    });
    row.classList.toggle("to-shoot", live.turn === side.color);
    return row;
  });
}

// It names the step that it showed, so a round that has just ended, or another phone, makes it undo
// nothing else.
function undoButton(live) {
  const { undo } = live;
  if (!undo) return button("Undo", () => {}, "", { disabled: true });
  async function send() {
    try {
      await posterFor(live)("undo", { step: undo.step });
    } catch (error) {
      await closeSheet();
      throw error;
    }
  }
  const ask = () => confirmSheet(`${undo.label}?`, "Take it back", send);
  return button(undo.label, undo.asks_first ? ask : send);
}

// Players often count their 20s after the discs are swept off.
function lastRoundCard(live, game) {
  if (!live.round && !live.notice) return null;
  const booked = game && game.rounds.find((round) => round.id === live.round_id);
  const edit = () => totalsSheet(game, booked, `Round ${game.rounds.indexOf(booked) + 1}`);
  return h(
    "section.card",
    { "aria-label": "Last round" },
    h("p.hint", !live.round_id && live.round && `${live.round.caption} `, live.notice),
    booked && !live.over && button("Add 20s to it, or correct it", edit),
    live.redo && button(live.redo, () => posterFor(live)("redo")),
  );
}

// Why the camera's rounds do not go to the game on this screen, and the way to send them there.
export function bookingCard(live, game) {
  if (!live.warning) return null;
  const offer = bookingOffer(live, game);
  return h(
    "section.card.doubt",
    { "aria-label": "Booking" },
    h("p", live.warning),
    offer && button(offer, () => posterFor(live)("book")),
  );
}

function bookingOffer(live, game) {
  if (!live.booking) return game ? `Book them for ${titleOf(game)}` : "Book them in the next game";
  return game && live.game_id !== game.id ? `Count it for ${titleOf(game)}` : null;
}

// What `bookingCard` and a game's card show of a camera, so that they are rebuilt only when it
// changes.
export const turnAndBooking = (live) =>
  live && [
    live.round_name,
    live.warning,
    live.booking,
    live.game_id,
    live.turn,
    live.shooter,
    live.shooting,
  ];

function practiceButton(live) {
  const start = () => posterFor(live)("practice", { on: true });
  const ask = () => confirmSheet("End this round, and hold it?", "End it and practise", start);
  return button("Practise open 20s", live.shooting ? ask : start);
}

function quietStatus(live) {
  if (live.waiting_for) return `Waiting for ${live.waiting_for}…`;
  return live.over ? "Clear the board for the next round." : live.aiming.join(" ");
}

// What is said over the picture, when it is not of play as it is now.
function alarm() {
  if (isLost()) return "This picture is not live: the scorer does not answer.";
  return state.live ? state.live.trouble : "No camera is watching this board.";
}

// The game whose players the sides are named for. A round that is in no game may have other
// colours.
function gameOf(live, game) {
  if (!game) return null;
  if (live.game_id !== null) return live.game_id === game.id ? game : null;
  const plays = ({ color }) => game.sides.some((side) => side.color === color);
  return live.sides.every(plays) ? game : null;
}

function endButton(live) {
  const ask = () => confirmSheet("End the round now?", "End it", () => posterFor(live)("end"));
  return button("End the round", ask, "", { disabled: live.over });
}

const setUpCards = (live, game) => [bookingCard(live, game), nextGameButton(game)].filter(Boolean);

// The last call. Before the first, there is room for what else is to be settled.
function dockCards(live, game) {
  if (live.shot)
    return shotCard(live, gameOf(live, game), { postLive: posterFor(live), replayUrl });
  const cards = setUpCards(live, game);
  if (cards.length) return cards;
  return h("section.call", h("span.hint", "Tap a disc to correct it, and pinch to zoom."));
}

const cameraButtons = (...more) =>
  h("div.choices", speechButton(), cameraLink("Aim or stop the camera"), more);

export function liveScreen() {
  const correct = (correction) => posterFor(state.live)("correct", correction).then(pollScene);
  const board = correctableBoard({ correct, urlOf: pictureUrl });
  const overPicture = h("div.over");
  const totals = h("div.totals");
  const doubts = h("div.stack");
  const gamePart = h("div.stack");
  const dock = h("div.dock");
  const root = h(
    "div.stage.live",
    board.root,
    h("div.panel.stack", totals, doubts, gamePart),
    dock,
  );
  let scene = {};
  board.root.append(overPicture);

  async function pollScene() {
    scene = await poll(`/live/scene${placeQuery()}`);
    update();
  }

  function showStatus(live) {
    const trouble = alarm();
    const status = live && quietStatus(live);
    fillIfChanged(overPicture, [trouble, status], () =>
      trouble ? h("p.notice", { role: "alert" }, trouble) : status && h("p.quiet-status", status),
    );
    root.classList.toggle("stale", Boolean(trouble || live.waiting_for));
    root.classList.toggle("alarmed", Boolean(trouble));
  }

  function showNoCamera() {
    for (const part of [totals, doubts, gamePart]) fillIfChanged(part, null, () => null);
    fillIfChanged(dock, null, () => cameraLink("Start a camera"));
  }

  function showPractice(live) {
    const { practice, sides } = live;
    if (scene.size) board.show({ ...scene, discs: [], doubts: [] }, sides, []);
    fillIfChanged(totals, practice, () => practicePanel(practice));
    fillIfChanged(doubts, null, () => null);
    fillIfChanged(gamePart, "practice", cameraButtons);
    fillIfChanged(dock, ["practice", live.round_name], () => practiceButtons(posterFor(live)));
  }

  function showRound({ live, game, earlier }) {
    const ownGame = gameOf(live, game);
    const sides = live.sides.map((side, index) => ({
      ...side,
      index,
      name: nameOf(side.color, ownGame),
    }));
    // The scene comes by another route, and may be a moment ahead or behind.
    const isKnown = (disc) => sides.some((side) => side.color === disc.color);
    if (scene.size)
      board.show({ ...scene, discs: (scene.discs || []).filter(isKnown) }, sides, live.to_lift);
    // Not their pixels, which change when the camera is moved.
    const openDoubts = (scene.doubts || []).map(({ id, message }) => [id, message]);
    const hasDoubts = openDoubts.length > 0;
    // Nor what changes with every frame.
    const steady = [{ ...live, time_s: null, waiting_for: null }, game, earlier];
    setStageSides(root, sides.length);
    fillIfChanged(totals, [steady, openDoubts], () => [
      h("div.headline", headline(live, ownGame), hasDoubts && doubtsButton(scene, doubts)),
      sideRows(live, sides),
      h("div.tools", board.addButton(), undoButton(live), endButton(live)),
    ]);
    fillIfChanged(doubts, openDoubts, () => hasDoubts && doubtCards(scene, pictureUrl(), correct));
    fillIfChanged(gamePart, [steady, state.tables], () => [
      live.shot && setUpCards(live, game),
      lastRoundCard(live, game),
      game && gameCard(game, live),
      cameraButtons(practiceButton(live)),
      tableBar(),
    ]);
    fillIfChanged(dock, steady, () => [game && heldStrip(game, earlier), dockCards(live, game)]);
  }

  function update() {
    showStatus(state.live);
    if (!state.live) showNoCamera();
    else if (state.live.practice) showPractice(state.live);
    else showRound(state);
  }

  const whileWatched = (step) => async () => state.live && step();
  repeatWhileShown(
    root,
    PICTURE_MS,
    whileWatched(() => pollPicture(board.picture, freshPath("picture"))),
  );
  repeatWhileShown(root, SCENE_MS, whileWatched(pollScene));
  return { root, update };
}
