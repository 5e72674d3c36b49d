// The first screen: the game in play, and the camera button.

import { request, state } from "./api.js";
import { button, fillIfChanged, h, sheet } from "./dom.js";
import { heldRounds, newGameSheet, rematchButton, roundList, scoreboard, totalsSheet } from "./game.js";
import { photoButton, trySample } from "./photo.js";

function screensSheet() {
  const code = h("strong.points");
  const pair = async () => (code.textContent = (await request("/pairing-code", {})).code);
  sheet("Other screens",
    h("a.button", { href: "/tv" }, "Scoreboard for a television"),
    h("a.button", { href: "/overlay" }, "Overlay for streaming"),
    state.lan
      ? [h("p", {}, `On the television, open ${location.host}/tv and type a pairing code.`), button("Show a new pairing code", pair), code]
      : h("p.hint", {}, "To use other devices, start the scorer with --lan."));
}

function welcome() {
  return h("section.hero", {}, h("img", { src: "/static/icon.svg", alt: "", width: 96, height: 96 }),
    h("h1", {}, "Who won that round?"), h("p", {}, "Take a photo from above with the whole board in it. Every disc is found, measured and scored."));
}

export function homeScreen() {
  // The file inputs stay in the page while a phone's camera is open, whatever the game does.
  const camera = h("div.stack", {}, photoButton("Photograph the board", "primary.big", "environment"), photoButton("Choose a photo", ""));
  const [above, below] = [h("div.stack"), h("div.stack")];
  const update = () => {
    const { game } = state;
    const inPlay = game && !game.finished;
    fillIfChanged(above, game, () => (game ? [scoreboard(game), heldRounds(game), game.finished && rematchButton(game)] : welcome()));
    fillIfChanged(below, game, () => [
      inPlay ? button("Type the totals", () => totalsSheet(game, null, `Round ${game.rounds.length + 1}`)) : button("Try a sample photo", trySample),
      game && roundList(game),
      h("div.choices", {}, button(game ? "New game" : "Start a game", newGameSheet, "quiet"), button("Screens", screensSheet, "quiet")),
    ]);
  };
  return { root: h("div.stack.narrow", {}, above, camera, below), update };
}
