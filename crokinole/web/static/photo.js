// A photo's screen, from counting its discs to the booked round.

import { state } from "./api.js";
import { correctableBoard, doubtCards, doubtsButton } from "./board.js";
import { cameraButton, fileButton, gameInPlay } from "./capture.js";
import { button, fill, h, working } from "./dom.js";
import { discardDraft, draft } from "./draft.js";
import { fitStage, pinsOf } from "./pins.js";
import { titleOf } from "./game.js";
import { savablePicture } from "./share.js";
import { closeSheet, confirmIn, navigate, sheet } from "./sheet.js";
import { newSideSheet, sideSheet } from "./sides.js";
import { compactName, nameOf, sideRow } from "./tokens.js";

function leave() {
  discardDraft();
  return navigate("#/", { replace: true });
}

const confirmDiscard = () => confirmIn("Discard this photo, with its corrections and 20s?", "Discard it", leave);
const adjustButton = () => button("Adjust the rings", () => closeSheet().then(() => draft.update({ pins: pinsOf(draft) })));
const shareButton = () => button("Save or share", async () => sheet("The result", savablePicture(await draft.markedPicture(), "crokinole-round")));

async function book(again = false) {
  try {
    await draft.book(again);
  } catch (error) {
    if (!error.repeated) throw error;
    return confirmIn(error.message, "Book it again", () => book(true));
  }
  await leave();
}

// The result stays within reach on the first screen.
function done() {
  draft.update({ done: true });
  return navigate("#/");
}

function moreSheet(sides) {
  const game = gameInPlay();
  const isOthers = game && !(draft.game && draft.game.id === game.id);
  sheet("This photo", shareButton(), adjustButton(),
    !draft.game && button("Add a side", () => newSideSheet(draft, sides)),
    isOthers && button(`Score it afresh for ${titleOf(game)}`, () => closeSheet().then(() => draft.scoreFor(game))),
    cameraButton("Take another photo"), button("Discard", confirmDiscard, "danger"));
}

// One line of one height, whatever it says, so that the buttons below stay where they are.
function verdict({ winner, difference, status }, game) {
  const isSure = status === "ok";
  const isTeam = game && winner && game.teams[game.sides.findIndex((side) => side.color === winner)].length > 1;
  const words = winner ? [compactName(nameOf(winner, game)), ` ${isSure ? "win" : "lead"}${isTeam ? "" : "s"} by ${difference}`] : [isSure ? "A tie" : "Level"];
  return h("div.headline", {}, h("h1", { "aria-live": "polite" }, words), !isSure && h("span.chip.alert", {}, "Unsure"));
}

function scoredStage() {
  const correct = (correction) => draft.correct(correction);
  const sidesNow = () => draft.scene.sides.map((side, index) => ({ ...side, index, name: nameOf(side.color, draft.game), paint: draft.scene.paints[side.color] }));
  const pickNewSide = (correctionFor) => !draft.game && button("Another colour", () => newSideSheet(draft, sidesNow(), (color) => [correctionFor(color)]));
  const board = correctableBoard({ correct, urlOf: () => draft.url, pickNewSide });
  const [totals, doubts, dock] = [h("div.totals"), h("div.stack"), h("div.dock.even")];
  const hint = h("p.hint", {}, "Add the 20s that were lifted out. Tap a disc to change it, drag it to move it, and pinch to zoom.");
  const panel = h("div.panel.stack", {}, totals, doubts, hint);
  board.picture.src = draft.url;

  function render() {
    const { scene, game } = draft;
    const sides = sidesNow();
    const row = (side) => sideRow(side, { note: game ? side.color : "change", twenties: scene.set_aside[side.color] || 0,
      count: (by) => draft.countTwenty(side.color, by), edit: !game && (() => sideSheet(draft, sides, side)) });
    if (doubts.querySelector(".doubt") && !scene.doubts.length) panel.scrollTop = 0;
    board.show(scene, sides);
    fill(totals, verdict(scene, game),
      sides.map(row),
      sides.length < 2 && button("Add a side with no disc in view", () => newSideSheet(draft, sides), "quiet"),
      h("div.tools", {}, board.addButton(), button("Undo", () => draft.undo(), "", { disabled: !draft.earlier.length }), button("More", () => moreSheet(sides))));
    fill(doubts,
      draft.points.length > 0 && h("section.card", {}, h("p", {}, "This fit rests on your pins. Do the blue rings lie on the lines?"), adjustButton()),
      doubtCards(scene, draft.url, correct));
    const bookLabel = game && `Book round ${game.rounds.length + 1}${scene.status === "ok" ? "" : " as it stands"}`;
    fill(dock, doubtsButton(scene, doubts) || (!game && shareButton()), game ? button(bookLabel, () => book(), "primary") : button("Done", done, "primary"));
  }
  return { parts: [board.root, panel, dock], render };
}

function failureCard() {
  const canRetry = draft.failure && draft.failure.status !== 410;
  return h("section.card.alone", {}, h("h1", {}, "That did not work"), h("p", {}, (draft.failure || draft.scene).message),
    canRetry && button("Try again", () => draft.load(), "primary"),
    fileButton("Choose another photo", canRetry ? "" : "primary"), button("Discard", leave, "quiet"));
}

const plainStage = (build) => () => ({ parts: build(), render() {} });
const STAGES = {
  working: plainStage(() => working("Counting the discs…")),
  failed: plainStage(failureCard),
  fitting: () => fitStage(draft, leave),
  scored: scoredStage,
};

function phase() {
  if (draft.working || !(draft.scene || draft.failure)) return "working";
  if (draft.failure || draft.scene.status === "unreadable") return "failed";
  return draft.pins || !draft.scene.rings ? "fitting" : "scored";
}

export function photoScreen() {
  const root = h("div.stage");
  let [stage, shown, wasOffline] = [null, null, false];

  function update(isChanged) {
    if (!draft) return;
    const isBack = wasOffline && !state.offline;
    wasOffline = state.offline;
    if (!draft.working && !draft.url && !draft.scene && (!draft.failure || isBack)) return draft.load();
    const now = `${draft.id} ${phase()}`;
    if (now !== shown) {
      [stage, shown] = [STAGES[phase()](), now];
      root.style.setProperty("--sides", Math.max(draft.scene ? draft.scene.sides.length : 0, 2));
      fill(root, stage.parts);
    } else if (!isChanged) return;
    stage.render();
  }
  if (!draft) location.replace("#/");
  return { root, update };
}

// On the first screen: the way back to a photo that is neither booked nor discarded.
export function draftCard() {
  if (!draft) return null;
  const score = draft.totals && draft.totals.length ? `: ${draft.totals.join("–")}` : "";
  const open = () => navigate("#/photo");
  if (draft.done) return button(`Back to the last photo${score}`, open);
  return h("section.card.doubt", { "aria-label": "Waiting photo" },
    h("p", {}, h("b", {}, `A photo is ${draft.game ? "not booked yet" : "still open"}${score}`), ". A new one takes its place."),
    h("div.even", {}, button("Go on with it", open, "primary"), button("Discard", confirmDiscard, "danger")));
}
