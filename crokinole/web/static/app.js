// Chooses the screen, and keeps it up to date.

import { follow, state } from "./api.js";
import { closeSheet, fill, fillIfChanged, h } from "./dom.js";
import { historyScreen, pastGameScreen } from "./history.js";
import { homeScreen } from "./home.js";
import { liveScreen } from "./live.js";
import { photoScreen } from "./photo.js";
import { keepInAddress } from "./place.js";
import { overlayScreen, televisionScreen } from "./screen.js";
import { tablesScreen } from "./tables.js";

const SCREENS = { "": homeScreen, photo: photoScreen, history: historyScreen, games: pastGameScreen, live: liveScreen, tables: tablesScreen };
const DISPLAYS = { "/tv": televisionScreen, "/overlay": overlayScreen };
let screen;
let section;
let loaded = false;

function route() {
  const [, name = "", argument] = location.hash.split("/");
  section = { photo: "", tables: "", games: "history" }[name] ?? name;
  closeSheet();
  keepInAddress();
  screen = (DISPLAYS[location.pathname] ?? SCREENS[name] ?? homeScreen)(argument);
  fill(document.querySelector("main"), screen.root);
  scrollTo(0, 0);
  if (loaded) update();
}

function update() {
  loaded = true;
  const links = [["", "Play"], state.live && ["live", "Live"], ["history", "History"]].filter(Boolean);
  fillIfChanged(document.querySelector("nav"), [links, section], () =>
    links.map(([name, label]) => h("a", { href: `#/${name}`, "aria-current": name === section && "page" }, label)));
  Object.assign(document.querySelector("#trouble"), { hidden: !state.trouble, textContent: state.trouble });
  screen.update?.();
}

document.documentElement.dataset.display = DISPLAYS[location.pathname] ? location.pathname.slice(1) : "phone";
document.querySelector("dialog").addEventListener("click", (event) => {
  const { left, right, top } = event.currentTarget.getBoundingClientRect();
  if (event.target === event.currentTarget && (event.clientY < top || event.clientX < left || event.clientX > right)) closeSheet();
});
addEventListener("hashchange", route);
addEventListener("gamechange", () => screen.update?.(true));
route();
follow(update);
