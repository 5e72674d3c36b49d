// The first screen: the game in play, and the camera button.

import { state } from "./api.js";
import { button, fillIfChanged, h } from "./dom.js";
import { screensSheet } from "./devices.js";
import { scoreboard } from "./game.js";
import { bookingCard } from "./live.js";
import { photoButton, trySample } from "./photo.js";
import { heldRounds, roundList, totalsSheet } from "./rounds.js";
import { gameSheet, newGameSheet, nextGameButton } from "./setup.js";
import { tableBar } from "./tables.js";

function welcome() {
  return h("section.hero", {}, h("img", { src: "/static/icon.svg", alt: "", width: 96, height: 96 }),
    h("h1", {}, "Who won that round?"), h("p", {}, "Take a photo from above with the whole board in it. Every disc is found, measured and scored."));
}

export function homeScreen() {
  // The file inputs stay in the page while a phone's camera is open, whatever the game does.
  const camera = h("div.stack", {}, photoButton("Photograph the board", "primary.big", "environment"), photoButton("Choose a photo", ""));
  const [above, below] = [h("div.stack"), h("div.stack")];
  const update = () => {
    const { game, live, earlier } = state;
    const inPlay = game && game.status === "in_play";
    const booking = live && [live.warning, live.booking, live.game_id];
    fillIfChanged(above, [game, earlier, booking, state.table, state.tables], () => [
      tableBar(),
      game ? scoreboard(game) : welcome(),
      live && inPlay && bookingCard(live, game),
      game && [heldRounds(game, earlier), nextGameButton(game)],
    ]);
    fillIfChanged(below, game, () => [
      inPlay ? button("Type the totals", () => totalsSheet(game, null, `Round ${game.rounds.length + 1}`)) : button("Try a sample photo", trySample),
      game && roundList(game),
      h(game ? "div.thirds" : "div.halves", {},
        button(game ? "New game" : "Start a game", newGameSheet, "quiet"),
        game && button("This game", () => gameSheet(game), "quiet"),
        button("Screens", screensSheet, "quiet")),
    ]);
  };
  return { root: h("div.stack.narrow", {}, above, camera, below), update };
}
