// A board drawn from millimetres, with y towards the top of the screen.

import { h } from "./dom.js";
import { shapeOf } from "./tokens.js";

export const TOURNAMENT_BOARD = {
  rings_mm: [101.6, 203.2, 304.8],
  disc_radius_mm: 15.9,
  pegs_mm: [],
};
const BORDER_MM = 25; // of the surface past the outer ring, and of the ditch past that
const HOLE_RADIUS_MM = 17.5;
const PEG_RADIUS_MM = 4.8;

const onScreen = ([x, y]) => [x, -y];
export const dot = (kind, point, r) => h(`circle.${kind}`, { cx: point[0], cy: -point[1], r });

const HOLE = [0, 0];

// All of it, or what lies within `shownMm` of the hole.
export function boardDiagram(board, label, marks, shownMm) {
  const surfaceMm = board.rings_mm[board.rings_mm.length - 1] + BORDER_MM;
  const ditchMm = surfaceMm + BORDER_MM;
  const halfMm = shownMm || ditchMm;
  const viewBox = [-halfMm, -halfMm, 2 * halfMm, 2 * halfMm].join(" ");
  return h(
    "svg.drawn",
    { viewBox, role: "img", "aria-label": label },
    dot("ditch", HOLE, ditchMm),
    dot("surface", HOLE, surfaceMm),
    board.rings_mm.map((radius) => dot("ring", HOLE, radius)),
    dot("hole", HOLE, HOLE_RADIUS_MM),
    board.pegs_mm.map((peg) => dot("peg", peg, PEG_RADIUS_MM)),
    marks,
  );
}

export const discShape = (side, point, radius, kind) =>
  h(`polygon.${kind}`, { points: shapeOf(side, onScreen(point), radius), fill: side.paint });

export function pathLine(side, points) {
  const line = points.map(onScreen).join(" ");
  return [
    h("polyline.casing", { points: line }),
    h("polyline.way", { points: line, stroke: side.paint }),
  ];
}
