// Which sides play in a photo that belongs to no game.

import { state } from "./api.js";
import { button, capital, h } from "./dom.js";
import { closing, sheet } from "./sheet.js";
import { token } from "./tokens.js";

function otherColors(sides, index, choose) {
  const free = Object.entries(state.paints).filter(([color]) => !sides.some((side) => side.color === color));
  return h("div.colors", {}, free.map(([color, paint]) => button([token({ paint, index }), capital(color)], closing(() => choose(color)))));
}

// `then` gives what else to do for the new side.
export function newSideSheet(draft, sides, then = () => []) {
  sheet("Add a side", otherColors(sides, sides.length, (color) => draft.correct({ action: "add_side", color }, ...then(color))));
}

export function sideSheet(draft, sides, side) {
  const changeTo = closing((color) => draft.changeSide(side.color, color));
  sheet(`${side.name}: change this side`,
    h("h3", {}, "Its colour is really"), otherColors(sides, side.index, (color) => draft.changeSide(side.color, color)),
    sides.filter((other) => other !== side).map((other) => button([token(other), `Give its discs to ${other.name}`], () => changeTo(other.color))),
    button("Remove it, with its discs", () => changeTo(null), "danger"));
}
