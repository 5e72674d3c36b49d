// The first screen: the game in play, and the camera button.

import { state } from "./api.js";
import { cameraButton, fileButton, gameInPlay, sampleButton } from "./capture.js";
import { button, fillIfChanged, h } from "./dom.js";
import { draft, forgetIfBooked } from "./draft.js";
import { gameCard } from "./game.js";
import { computerControls } from "./home/computer.js";
import { sunkTwenties } from "./home/sunk-twenties.js";
import { bookingCard, turnAndBooking } from "./live.js";
import { gameSheet, nextGameButton } from "./manage.js";
import { newGameSheet } from "./newgame.js";
import { screensSheet } from "./pairing.js";
import { draftCard } from "./photo.js";
import { heldRounds, nextRoundTitle, roundList, totalsSheet } from "./rounds.js";
import { cardRoundSheet } from "./rounds/card.js";
import { spareCards } from "./rounds/spare-rounds.js";
import { speechButton } from "./speech.js";
import { tableBar } from "./tables.js";

function welcome() {
  return h(
    "section.hero",
    h("img", { src: "/static/icon.svg", alt: "", width: 80, height: 80 }),
    h("h1", "Who won that round?"),
    h(
      "p",
      "Take a photo with all three rings in it, from your seat or from above. Every disc is found, measured and scored.",
    ),
  );
}

const troubleCard = (live) =>
  live &&
  live.trouble &&
  h("a.card.notice", { href: "#/live" }, h("b", "The camera is not following play"), live.trouble);

function waysToPlay(game, live) {
  const isPhotoOpen = draft && !draft.done;
  const isPhotoNext = !isPhotoOpen && (!game || gameInPlay());
  const typeTotals = () => totalsSheet(game, null, nextRoundTitle(game));
  return [
    draftCard(),
    state.is_the_computer && computerControls(),
    gameInPlay() &&
      game.takes_cards &&
      !live &&
      button("Who won the round?", () => cardRoundSheet(game)),
    h("a.button", { href: "#/camera" }, live ? "This board’s camera" : "Prop up a phone and play"),
    cameraButton("Photograph the board", isPhotoNext ? "primary.big" : ""),
    h(
      "div.even",
      fileButton("Choose a photo"),
      gameInPlay() ? button("Type the totals", typeTotals) : sampleButton(),
    ),
    game && roundList(game),
    h(
      "div.even",
      button(game ? "New game" : "Start a game", newGameSheet, "quiet"),
      game && button("This game", () => gameSheet(game), "quiet"),
      button("Screens", screensSheet, "quiet"),
    ),
    h("div.even", h("a.button.quiet", { href: "#/night" }, "Club night"), speechButton("quiet")),
  ];
}

export function homeScreen() {
  const above = h("div.stack");
  const below = h("div.stack");
  const root = h("div.stack.narrow", above, below);
  const update = () => {
    root.hidden = state.misaddressed;
    const { game, live, earlier, spare } = state;
    const camera = live && [live.trouble, turnAndBooking(live)];
    const waiting = draft && [draft.id, draft.totals, draft.done];
    fillIfChanged(above, [game, earlier, spare, camera, state.table, state.tables], () => [
      tableBar(),
      troubleCard(live),
      game ? gameCard(game, live) : welcome(),
      gameInPlay() && (live ? bookingCard(live, game) : sunkTwenties(game)),
      game && [heldRounds(game, earlier), nextGameButton(game)],
      spareCards(spare, game),
    ]);
    if (
      fillIfChanged(below, [game, waiting, !live, state.is_the_computer], () =>
        waysToPlay(game, live),
      )
    )
      forgetIfBooked();
  };
  return { root, update };
}
