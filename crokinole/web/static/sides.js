// Which sides play in a photo that belongs to no game.

import { state } from "./api.js";
import { button, h } from "./dom.js";
import { sheet, thenCloseSheet } from "./sheet.js";
import { token } from "./tokens.js";
import { capitalize } from "./words.js";

function otherColors(sides, index, choose) {
  const free = Object.entries(state.paints).filter(
    ([color]) => !sides.some((side) => side.color === color),
  );
  return h(
    "div.colors",
    free.map(([color, paint]) =>
      button(
        [token({ paint, index }), capitalize(color)],
        thenCloseSheet(() => choose(color)),
      ),
    ),
  );
}

// `furtherCorrections` gives those to make with the new side's colour.
export function newSideSheet(draft, sides, furtherCorrections = () => []) {
  sheet(
    "Add a side",
    otherColors(sides, sides.length, (color) =>
      draft.correct({ action: "add_side", color }, ...furtherCorrections(color)),
    ),
  );
}

export function sideSheet(draft, sides, side) {
  const changeTo = thenCloseSheet((color) => draft.changeSide(side.color, color));
  sheet(
    `${side.name}: change this side`,
    h("h3", "Its colour is really"),
    otherColors(sides, side.index, (color) => draft.changeSide(side.color, color)),
    sides
      .filter((other) => other !== side)
      .map((other) =>
        button([token(other), `Give its discs to ${other.name}`], () => changeTo(other.color)),
      ),
    button("Remove it, with its discs", () => changeTo(null), "danger"),
  );
}
