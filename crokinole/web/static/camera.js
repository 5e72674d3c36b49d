// The camera's screen: choosing one for this table, aiming it, and stopping it.

import { POLL_TIMEOUT_MS, change, request, requestPicture, state } from "./api.js";
import { button, fillIfChanged, h, pause } from "./dom.js";
import { filming, followAim, stopFilming, video } from "./filming.js";
import { scoreboard } from "./game.js";
import { bookingCard } from "./live.js";
import { newGameSheet } from "./newgame.js";
import { placeQuery } from "./place.js";
import { heldRounds } from "./rounds.js";
import { nextGameButton } from "./manage.js";
import { confirmIn, sheet } from "./sheet.js";
import { sourceButtons } from "./sources.js";
import { say, speechButton } from "./speech.js";
import { tableBar } from "./tables.js";
import { showVideos, videoChooser } from "./upload.js";

const LOOK_MS = 300;
const STEADY_MS = 1500; // advice is spoken once it has stood for this long

// In some browsers a video that is not on the page gives no frames, so behind other screens it stays in a corner.
const corner = h("a.corner", { href: "#/camera", "aria-label": "This device is the camera", hidden: true });

const isFilmingHere = () => Boolean(filming.job) && filming.job.query === placeQuery();

export function placeVideo() {
  const holder = (isFilmingHere() && document.querySelector(".viewfinder")) || corner;
  corner.hidden = !filming.job || holder !== corner;
  if (!corner.isConnected) document.querySelector("header").prepend(corner);
  if (video.parentNode === holder) return;
  holder.prepend(video);
  if (video.srcObject) video.play().catch(() => {});
}

// Whoever props the phone up cannot see its screen. Once it is ready, the scorer's own lines take over.
function adviceSpeaker() {
  let [standing, sinceMs, said, wasReady] = ["", 0, "", false];
  return ({ advice, ready }) => {
    if (advice !== standing) [standing, sinceMs] = [advice, Date.now()];
    if (wasReady || advice === said || Date.now() - sinceMs < STEADY_MS) return;
    if (!(state.live && (state.live.shooting || state.live.trouble === advice))) say(advice);
    [said, wasReady] = [advice, ready];
  };
}

async function stop() {
  const isMine = isFilmingHere();
  await change(`/camera/stop${placeQuery()}`);
  if (isMine) stopFilming();
}

const noticeCard = (notice) => h("section.card.doubt", { role: "alert" }, h("p", {}, notice));

function intro(notice) {
  return notice ? noticeCard(notice) : h("section.hero", {}, h("h1", {}, "Prop up a phone and play"),
    h("p", {}, "Lean it on something high beside the board, with all three rings in view. It keeps the score, calls fouls and books each round."));
}

const gameCard = () => h("section.card.doubt", {}, h("p", {}, "Rounds are kept only in a game."), button("Start a game", newGameSheet, "primary"));

export function cameraScreen() {
  const [picture, rings] = [h("img", { alt: "The camera’s picture" }), h("svg.rings", { "aria-hidden": "true" })];
  const [advice, controls, videos, match] = [h("div.stack"), h("div.stack"), h("div.stack"), h("div.stack")];
  const viewfinder = h("div.viewfinder", { hidden: true }, picture, rings);
  const chooser = videoChooser();
  const root = h("div.aiming", {}, viewfinder, h("div.stack", {}, advice, controls, chooser, videos, match));
  let speak = adviceSpeaker();
  let reply = null;

  async function look() {
    reply = await request(`/camera${placeQuery()}`, null, POLL_TIMEOUT_MS);
    const { camera } = reply;
    if (!camera) speak = adviceSpeaker();
    else speak(camera);
    if (camera && isFilmingHere()) followAim(camera.ready);
    drawRings(camera);
    update();
    if (!camera || !camera.size || isFilmingHere()) return;
    const old = picture.src;
    picture.src = URL.createObjectURL(await requestPicture(`/camera/picture${placeQuery({ at: Date.now() })}`, null, POLL_TIMEOUT_MS));
    URL.revokeObjectURL(old);
  }

  function drawRings(camera) {
    if (camera && camera.size) rings.setAttribute("viewBox", `-0.5 -0.5 ${camera.size.join(" ")}`);
    const lines = camera ? camera.rings : [];
    fillIfChanged(rings, lines, () => lines.map((points) => h("polygon", { points: points.join(" ") })));
  }

  function adviceCard(camera) {
    const trouble = isFilmingHere() && filming.trouble;
    const { ready, advice: words } = trouble || !camera ? { advice: trouble || "Starting…" } : camera;
    return h(ready ? "section.card.advice.ready" : "section.card.advice.doubt", { role: "status" }, h("p", {}, words));
  }

  function runningControls(name) {
    const changeSheet = () => sheet("Another camera", h("p", {}, "A round that is under way will be held for you to check."), sourceButtons(reply.is_the_computer));
    const stopSheet = () => confirmIn(state.live && state.live.shooting ? "Stop, and hold the unfinished round?" : "Stop the camera?", "Stop it", stop);
    return [
      isFilmingHere()
        ? h("p.hint", {}, "Keep this page in front, and the phone on a charger.", !filming.staysAwake && " This browser will not keep the screen on: turn off the phone’s auto-lock.")
        : h("p.hint", {}, `Watching through ${name}.`),
      h("div.choices", {}, speechButton(), h("a.button", { href: "#/live" }, "Score and calls")),
      h("div.even", {}, button("Change", changeSheet, "quiet"), button("Stop", stopSheet, "quiet.danger")),
    ];
  }

  function update() {
    if (!reply) return;
    const [{ camera, notice }, { game, live, earlier }] = [reply, state];
    const isRunning = Boolean(camera) || isFilmingHere();
    root.classList.toggle("running", isRunning);
    viewfinder.hidden = !isRunning;
    viewfinder.classList.toggle("ready", Boolean(camera && camera.ready));
    picture.hidden = isFilmingHere() || !(camera && camera.size);
    chooser.hidden = isRunning;
    placeVideo();
    fillIfChanged(advice, [isRunning, camera && camera.advice, filming.trouble, notice, !game], () =>
      [isRunning ? adviceCard(camera) : intro(filming.trouble || notice), isRunning && !filming.job && filming.trouble && noticeCard(filming.trouble), !game && gameCard()]);
    fillIfChanged(controls, [isRunning, camera && camera.name, isFilmingHere(), filming.staysAwake], () =>
      (isRunning ? runningControls(camera && camera.name) : sourceButtons(reply.is_the_computer)));
    const turn = live && [live.warning, live.booking, live.game_id, live.turn, live.shooter, live.shooting];
    fillIfChanged(match, [game, earlier, turn, state.table, state.tables], () => [
      game && [live && game.round_in_play && bookingCard(live, game), heldRounds(game, earlier), scoreboard(game, live), nextGameButton(game)],
      tableBar(),
    ]);
  }

  (async () => {
    do {
      if (!document.hidden) await Promise.all([look().catch(update), chooser.hidden || showVideos(videos)]);
      await pause(LOOK_MS);
    } while (root.isConnected);
  })();
  return { root, update };
}
