// A scene on its picture, and the ways to correct it, for a photo and for the camera alike.
// Every correction is sent to the server: no rule is applied here.

import { state } from "./api.js";
import { button, choice, h } from "./dom.js";
import { boardBox, circleAround, closeUp, discHandles, ringMarks, shapes } from "./marks.js";
import { fullSheet, sheet, thenCloseSheet } from "./sheet.js";
import { token } from "./tokens.js";
import { viewer } from "./viewer.js";
import { capitalize } from "./words.js";

export const NO_SIDES_YET = "The sides appear as their discs are shot.";
const CLOSE_UP_RADII = 2.2; // of a disc
const INNER_RING_IN_DISCS = 6; // the ratio of their radii, roughly

// `correct` sends corrections, and `urlOf` gives the picture as it is now.
// `pickNewSide`, where sides can be added, asks for a colour and then makes the correction for it.
// `lineCallOf`, where the picture has more pixels to show, gives a disc's close look.
export function correctableBoard({ correct, urlOf, pickNewSide, lineCallOf }) {
  const apply = thenCloseSheet(correct);
  const prompt = h(
    "div.prompt",
    { hidden: true },
    h("span", { role: "status" }, "Tap where the disc is"),
    button("Cancel", stopAdding),
  );
  let scene = null;
  let sides = [];
  let drawn = null;

  const view = viewer({
    onTap(pixel, handle) {
      if (handle && prompt.hidden) editDisc(handle.key);
      else if (scene.rings) addDisc(pixel);
    },
    onMove: (handle, pixel) => correct({ action: "move", disc: handle.key, pixel }),
  });
  view.root.append(prompt);

  function stopAdding() {
    prompt.hidden = true;
  }

  function sideChoices(chosen, correctionFor) {
    const label = (side) => [token(side), h("span.name", side.name)];
    return h(
      "div.sides",
      sides.map((side) =>
        choice(label(side), side.color === chosen, () => apply(correctionFor(side.color))),
      ),
      pickNewSide && pickNewSide(correctionFor),
    );
  }

  function enlarged({ centre: [x, y], radius }, mark) {
    const half = radius * CLOSE_UP_RADII;
    return closeUp(
      urlOf(),
      scene.size,
      [x - half, y - half, 2 * half, 2 * half],
      ringMarks(scene),
      mark,
    );
  }

  function editDisc(id) {
    const disc = scene.discs.find((other) => other.id === id);
    const outline = h("polygon.outline", { points: disc.outline.join(" ") });
    const recolorTo = (color) => ({ action: "recolor", disc: disc.id, color });
    const valueChoice = (value) =>
      choice(String(value), value === disc.value, () =>
        apply({ action: "decide", disc: disc.id, value }),
      );
    const title = `${capitalize(disc.color)} disc, ${disc.value}`;
    const whose = sideChoices(disc.color, recolorTo);
    const changes = [
      h("div.even", { role: "group", "aria-label": "Value" }, state.disc_values.map(valueChoice)),
      button("Remove this disc", () => apply({ action: "remove", disc: disc.id }), "danger"),
    ];
    if (lineCallOf) return fullSheet(title, lineCallOf(disc), [whose, changes]);
    const near = h("div.beside", enlarged(circleAround(disc.outline), outline), whose);
    sheet(title, near, h("p.hint", disc.line_call), changes);
  }

  function addDisc(pixel) {
    stopAdding();
    const radius = circleAround(scene.rings[0]).radius / INNER_RING_IN_DISCS;
    const halo = h("circle.halo", { cx: pixel[0], cy: pixel[1], r: radius });
    const addFor = (color) => ({ action: "add", pixel, color });
    const choices = sides.length || pickNewSide ? sideChoices(null, addFor) : h("p", NO_SIDES_YET);
    sheet(
      "Add a disc: whose is it?",
      h("div.beside", enlarged({ centre: pixel, radius }, halo), choices),
    );
  }

  // A finger shows the place. With a key the disc starts in the middle of the view, for the arrows
  // to move.
  function startAdding(event) {
    const isByPointer = event.detail > 0;
    if (isByPointer) prompt.hidden = false;
    else addDisc(view.centre());
  }

  return {
    root: view.root,
    picture: view.picture,
    editDisc,
    addButton: () => button("Add a disc", startAdding),
    show(newScene, newSides, toLift = []) {
      const now = JSON.stringify([newScene, newSides, toLift]);
      if (now === drawn) return;
      scene = newScene;
      sides = newSides;
      drawn = now;
      const marks = scene.rings && {
        shapes: shapes(scene),
        handles: (unit) => discHandles(scene, sides, toLift, unit),
      };
      view.show({ size: scene.size, box: boardBox(scene), ...marks });
    },
  };
}

// The stage keeps room below the picture for each side's line, and for two while there are fewer.
export const setStageSides = (stage, count) =>
  stage.style.setProperty("--sides", Math.max(count, 2));
