// A photo, from the camera button to the booked round.

import { change, newRequestId, request, state } from "./api.js";
import { addDisc, boardBox, centreOf, doubtCards, marks, picture, pixelAt } from "./board.js";
import { acting, button, capital, closeSheet, confirmIn, fill, h, sheet, stepper, toast, token } from "./dom.js";
import { conflictMessage } from "./rounds.js";

const POINTS_NEEDED = 6;

// The file and all that was said about it stay here, so a restarted server can be told again.
let draft = null;
const root = h("div.review");

export function photoButton(label, kind, capture) {
  const input = h("input", { type: "file", accept: "image/*,.heic,.heif", capture, hidden: true,
    onchange() {
      if (input.files[0]) openPhoto(input.files[0], state.game && state.game.status === "in_play" ? state.game : null);
      input.value = "";
    } });
  return [input, button(label, () => input.click(), kind)];
}

export async function trySample() {
  openPhoto(await (await fetch("/api/sample")).blob(), null);
}

function openPhoto(file, game) {
  draft = { file, game, points: [], corrections: [], twenties: {}, request: newRequestId(), queue: Promise.resolve() };
  location.hash = "#/photo";
  load(draft);
}

async function upload(d) {
  const form = new FormData();
  form.set("photo", d.file);
  if (d.game) form.set("game", d.game.id);
  if (d.points.length >= POINTS_NEEDED) form.set("points", d.points.map((p) => p.map(Math.round)).join(" "));
  const scene = await request("/photos", form);
  if (scene.size && !d.url) d.url = URL.createObjectURL(await (await fetch(`/api/photos/${scene.photo}`)).blob());
  d.photo = scene.photo;
  return scene;
}

async function load(d) {
  Object.assign(d, { working: true, failure: null });
  render();
  try {
    d.scene = await upload(d);
  } catch (error) {
    if (d.scene) toast(error.message);
    else d.failure = error.message;
    d.points = [];
  }
  d.working = false;
  render();
}

async function withPhoto(d, said, send) {
  const review = () => ({ photo: d.photo, corrections: d.corrections, twenties: d.twenties, ...said });
  try {
    return await send(review());
  } catch (error) {
    if (error.status !== 410) throw error;
    await upload(d);
    return send(review());
  }
}

// Changes go one at a time, and are kept only once the server has accepted them.
function say(edit) {
  const d = draft;
  const step = d.queue.then(async () => {
    const said = edit(d);
    d.scene = await withPhoto(d, said, (review) => request("/review", review));
    Object.assign(d, said);
    render();
  });
  d.queue = step.catch((error) => toast(error.message));
  return step;
}

const correct = (correction) => say((d) => ({ corrections: [...d.corrections, correction] }));
const count = (color, by) => say((d) => ({ twenties: { ...d.twenties, [color]: Math.max((d.twenties[color] ?? 0) + by, 0) } }));

async function book(again = false) {
  const d = draft;
  await d.queue;
  try {
    const entry = { revision: d.game.revision, request: d.request, again };
    await withPhoto(d, {}, (review) => change(`/games/${d.game.id}/rounds`, { ...entry, review }));
  } catch (error) {
    if (error.repeated) return confirmIn(error.message, "Book it again", () => book(true));
    if (!error.game) throw error;
    const colorsOf = (game) => game.sides.map((side) => side.color).join();
    const recolored = colorsOf(error.game) !== colorsOf(d.game);
    d.game = error.game;
    if (recolored) await load(Object.assign(d, { corrections: [], twenties: {} }));
    else render();
    throw new Error(recolored ? "The game's colours have changed, so the photo was scored again. Check it, and add the 20s." : conflictMessage(error));
  }
  leave();
}

function leave() {
  if (draft?.url) URL.revokeObjectURL(draft.url);
  draft = null;
  location.hash = "#/";
}

function addSide(colors) {
  const choose = (color) => async () => {
    await count(color, 0);
    closeSheet();
  };
  sheet("The other side", h("div.choices", {}, state.colors.filter((color) => !colors.includes(color))
    .map((color) => button([token(color, colors.length), capital(color)], choose(color)))));
}

function scored({ scene, url, game, corrections }) {
  const colors = scene.sides.map((side) => side.color);
  const unsure = scene.status === "review";
  const offered = colors.length > 1 ? colors : [...new Set([...colors, ...state.colors])];
  const rows = scene.sides.map((side, index) => h("div.side", {},
    token(side.color, index),
    h("span.name", {}, game ? [game.sides[index].name, h("small", {}, side.color)] : capital(side.color)),
    stepper(`20 for ${side.color}`, scene.set_aside[side.color] ?? 0, (by) => count(side.color, by)),
    h("strong.total", {}, side.total)));
  return [
    h("figure", {},
      h("svg.board", { viewBox: boardBox(scene).join(" "), role: "group", "aria-label": "The board",
        onclick: (event) => addDisc(pixelAt(event), offered, correct) }, picture(url, scene.size), marks(scene, offered, correct)),
      h("figcaption", {}, "Tap a disc to change it, drag to move it, or tap the board to add one.")),
    h("div.stack", {},
      h("section.card", {},
        h("div.spread", {}, h("h1", { "aria-live": "polite" }, capital(scene.verdict)), unsure && h("span.chip.alert", {}, "Check below")),
        rows,
        colors.length < 2 && button("Add a side with no disc in view", () => addSide(colors), "quiet"),
        h("p.hint", {}, "Add the 20s that were lifted out.")),
      doubtCards(scene, url, correct),
      h("div.choices", {},
        button("Add a disc", () => addDisc(centreOf(scene), offered, correct), "quiet"),
        corrections.length > 0 && button("Undo correction", () => say((d) => ({ corrections: d.corrections.slice(0, -1) })), "quiet"),
        game && button("Discard", leave, "quiet")),
      h("div.dock", {}, game
        ? button(`Book round ${game.rounds.length + 1}${unsure ? " as it stands" : ""}`, () => book(), "primary")
        : button("Done", leave, "primary"))),
  ];
}

function lost(d) {
  const tap = (event) => {
    d.points.push(pixelAt(event));
    if (d.points.length === POINTS_NEEDED) load(d);
    else render();
  };
  const left = POINTS_NEEDED - d.points.length;
  return [
    h("figure", {}, h("svg.board", { viewBox: boardBox(d.scene).join(" "), onclick: tap }, picture(d.url, d.scene.size),
      d.points.map(([cx, cy]) => h("circle.pin", { cx, cy, r: d.scene.size[0] / 80 })))),
    h("section.card", {},
      h("h1", {}, "No board found"),
      h("p", {}, capital(d.scene.message.replace(/^No board found: /, ""))),
      h("p.ask", { "aria-live": "polite" }, d.points.length ? `Tap ${left} more, spread around the outer ring.` : "Or show where it is: tap the hole."),
      photoButton("Take another photo", "primary", "environment"),
      h("div.choices", {}, d.points.length > 0 && button("Undo tap", () => { d.points.pop(); render(); }, "quiet"), button("Cancel", leave, "quiet"))),
  ];
}

function render() {
  const d = draft;
  if (!d) return;
  const trouble = d.failure ?? (d.scene?.status === "unreadable" && d.scene.message);
  if (d.working) fill(root, h("div.working", { role: "status" }, h("span.spinner"), "Counting the discs…"));
  else if (trouble) {
    fill(root, h("section.card", {}, h("h1", {}, "That did not work"), h("p", {}, trouble),
      d.failure && h("button.primary", { onclick: acting(() => load(d)) }, "Try again"),
      photoButton("Choose another photo", d.failure ? "" : "primary"), button("Cancel", leave, "quiet")));
  } else fill(root, d.scene.status === "no_board" ? lost(d) : scored(d));
}

export function photoScreen() {
  if (!draft) location.replace("#/");
  return { root };
}
