// The live view: the camera's picture with its marks, the running totals and the referee.

import { POLL_TIMEOUT_MS, change, isLost, request, requestPicture, state } from "./api.js";
import { correctableBoard, doubtCards, doubtsButton } from "./board.js";
import { button, fillIfChanged, h, pause } from "./dom.js";
import { scoreboard, titleOf, turnOf } from "./game.js";
import { placeQuery } from "./place.js";
import { practiceButtons, practicePanel } from "./practice.js";
import { shotCard } from "./referee.js";
import { heldStrip, totalsSheet } from "./rounds.js";
import { nextGameButton } from "./manage.js";
import { closeSheet, confirmIn } from "./sheet.js";
import { speechButton } from "./speech.js";
import { tableBar } from "./tables.js";
import { compactName, nameOf, sideRow } from "./tokens.js";

const PICTURE_MS = 90;
const SCENE_MS = 400;

const tell = (action, body) => change(`/live/${action}${placeQuery()}`, body);
const freshPath = (name) => `/live/${name}${placeQuery({ at: Date.now() })}`;
const cameraLink = (label) => h("a.button", { href: "#/camera" }, label);

function headline(live, game) {
  const turn = !live.over && turnOf(game, live);
  const words = turn ? [compactName(turn[0]), ` ${turn[1]}`] : live.over ? "Round over" : "This round";
  return h("h1", { "aria-live": "polite" }, words);
}

function sideRows(live, sides) {
  if (!sides.length) return h("p.hint", {}, "The sides appear as their discs are shot.");
  return sides.map((side) => {
    const row = sideRow(side, { note: side.discs_left === null ? side.color : `${side.discs_left} left`,
      twenties: side.twenties, count: (by) => tell("twenty", { color: side.color, by }) });
    row.classList.toggle("to-shoot", live.turn === side.color);
    return row;
  });
}

// It names the step that it showed, so a round that has just ended, or another phone, makes it undo nothing else.
function undoButton(undo) {
  if (!undo) return button("Undo", () => {}, "", { disabled: true });
  const send = () => tell("undo", { step: undo.step }).catch((error) => closeSheet().then(() => Promise.reject(error)));
  return button(undo.label, undo.asks_first ? () => confirmIn(`${undo.label}?`, "Take it back", send) : send);
}

// Players often count their 20s after the discs are swept off.
function lastRoundCard(live, game) {
  const booked = game && game.rounds.find((round) => round.id === live.round_id);
  return (live.round || live.notice) && h("section.card", { "aria-label": "Last round" },
    h("p.hint", {}, !live.round_id && live.round && `${live.round.caption} `, live.notice),
    booked && !live.over && button("Add 20s to it, or correct it", () => totalsSheet(game, booked, `Round ${game.rounds.indexOf(booked) + 1}`)),
    live.redo && button(live.redo, () => tell("redo")));
}

// Why the camera's rounds do not go to the game on this screen, and the way to send them there.
export function bookingCard(live, game) {
  const elsewhere = game && live.game_id !== game.id;
  return live.warning && h("section.card.doubt", { "aria-label": "Booking" }, h("p", {}, live.warning),
    !live.booking ? button(game ? `Book them for ${titleOf(game)}` : "Book them in the next game", () => tell("book"))
      : elsewhere && button(`Count it for ${titleOf(game)}`, () => tell("book")));
}

function practiceButton(live) {
  const start = () => tell("practice", { on: true });
  return button("Practise open 20s", live.shooting ? () => confirmIn("End this round, and hold it?", "End it and practise", start) : start);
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

export function liveScreen() {
  const pictureUrl = () => `/api${freshPath("picture")}`;
  const correct = (correction) => tell("correct", correction).then(lookAtScene);
  const board = correctableBoard({ correct, urlOf: pictureUrl });
  const [over, totals, doubts, match, dock] = [h("div.over"), h("div.totals"), h("div.stack"), h("div.stack"), h("div.dock")];
  const root = h("div.stage.live", {}, board.root, h("div.panel.stack", {}, totals, doubts, match), dock);
  let scene = {};
  board.root.append(over);

  async function lookAtScene() {
    scene = await request(`/live/scene${placeQuery()}`, null, POLL_TIMEOUT_MS);
    update();
  }

  async function lookAtPicture() {
    const old = board.picture.src;
    board.picture.src = URL.createObjectURL(await requestPicture(freshPath("picture"), null, POLL_TIMEOUT_MS));
    URL.revokeObjectURL(old);
  }

  async function repeat(everyMs, step) {
    do {
      if (!document.hidden && state.live) await step().catch(() => {}); // the header tells of a lost connection
      await pause(everyMs);
    } while (root.isConnected);
  }

  function showPractice({ practice, sides }) {
    if (scene.size) board.show({ ...scene, discs: [], doubts: [] }, sides, []);
    fillIfChanged(totals, practice, () => practicePanel(practice));
    fillIfChanged(doubts, null, () => null);
    fillIfChanged(match, "practice", () => h("div.choices", {}, speechButton(), cameraLink("Aim or stop the camera")));
    fillIfChanged(dock, "practice", () => practiceButtons(tell));
  }

  function update() {
    const { live, game, earlier } = state;
    const status = live && quietStatus(live);
    fillIfChanged(over, [alarm(), status], () => (alarm() ? h("p.notice", { role: "alert" }, alarm()) : status && h("p.quiet-status", {}, status)));
    root.classList.toggle("stale", Boolean(alarm() || live.waiting_for));
    root.classList.toggle("alarmed", Boolean(alarm()));
    if (!live) return [totals, doubts, match, dock].forEach((part) => fillIfChanged(part, null, () => part === dock && cameraLink("Start a camera")));

    if (live.practice) return showPractice(live);

    const own = game && [null, game.id].includes(live.game_id) ? game : null;
    const sides = live.sides.map((side, index) => ({ ...side, index, name: nameOf(side.color, own) }));
    // The scene comes by another route, and may be a moment ahead or behind.
    const isKnown = (disc) => sides.some((side) => side.color === disc.color);
    if (scene.size) board.show({ ...scene, discs: (scene.discs || []).filter(isKnown) }, sides, live.to_lift);
    // Not their pixels, which change when the camera is moved.
    const open = (scene.doubts || []).map(({ id, message }) => [id, message]);
    const steady = [{ ...live, time_s: null, waiting_for: null }, game, earlier];
    root.style.setProperty("--sides", Math.max(sides.length, 2));
    fillIfChanged(totals, [steady, open], () => [
      h("div.headline", {}, headline(live, own), open.length > 0 && doubtsButton(scene, doubts)),
      sideRows(live, sides),
      h("div.tools", {}, board.addButton(), button("End the round", () => confirmIn("End the round now?", "End it", () => tell("end")), "", { disabled: live.over })),
      undoButton(live.undo),
    ]);
    fillIfChanged(doubts, open, () => open.length > 0 && doubtCards(scene, pictureUrl(), correct));
    // The dock has the last call. Before the first, it has room for what else is to be settled.
    const setUp = () => [bookingCard(live, game), nextGameButton(game)].filter(Boolean);
    fillIfChanged(match, [steady, state.tables], () => [live.shot && setUp(), lastRoundCard(live, game), game && scoreboard(game, live),
      h("div.choices", {}, speechButton(), cameraLink("Aim or stop the camera"), practiceButton(live)), tableBar()]);
    fillIfChanged(dock, steady, () => [
      game && heldStrip(game, earlier),
      live.shot ? shotCard(live, own, { tell, replayUrl: () => `/api${freshPath("replay")}` })
        : setUp().length ? setUp() : h("section.call", {}, h("span.hint", {}, "Tap a disc to correct it, and pinch to zoom.")),
    ]);
  }

  repeat(PICTURE_MS, lookAtPicture);
  repeat(SCENE_MS, lookAtScene);
  return { root, update };
}
