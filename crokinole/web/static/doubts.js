// A scene's doubts as cards: the place enlarged, the question, and its answers.

import { button, h } from "./dom.js";
import { bounds } from "./geometry.js";
import { closeUp, ringMarks } from "./marks.js";
import { capitalize, counted } from "./words.js";

// A close call also shows what was measured: the rings, and the disc as seen from above.
function enlarged(doubt, scene, url) {
  if (!doubt.around) return null;
  const footprint = h("polygon.footprint", { points: doubt.footprint.join(" ") });
  const measured = doubt.kind === "line" && [ringMarks(scene), footprint];
  return closeUp(url, scene.size, bounds(doubt.around), measured);
}

function gapLabel(gapMm) {
  if (gapMm === null) return null;
  return h("strong", `Gap ${gapMm > 0 ? "+" : "−"}${Math.abs(gapMm).toFixed(1)} mm`);
}

function doubtCard(doubt, scene, url, correct) {
  const answer = ({ label, correction }) => {
    const identity = { "data-key": `${doubt.id} ${label}` };
    return button(capitalize(label), () => correct(correction), "", identity);
  };
  return h(
    doubt.remark ? "section.card.doubt.remark" : "section.card.doubt",
    h("div.beside", enlarged(doubt, scene, url), h("p", gapLabel(doubt.gap_mm), doubt.message)),
    h("div.choices", doubt.choices.map(answer)),
  );
}

export const doubtCards = (scene, url, correct) =>
  scene.doubts.map((doubt) => doubtCard(doubt, scene, url, correct));

// The way to the cards in `list`, which may lie out of sight.
export function doubtsButton(scene, list) {
  const open = scene.doubts.filter((doubt) => !doubt.remark).length;
  const label = open
    ? `Check ${counted(open, "doubt")}`
    : `See ${counted(scene.doubts.length, "remark")}`;
  return scene.doubts.length > 0 && button(label, () => list.scrollIntoView(), open ? "alert" : "");
}
