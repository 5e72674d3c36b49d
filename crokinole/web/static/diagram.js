// A board drawn from millimetres, with y towards the top of the screen.

import { h } from "./dom.js";
import { shapeOf } from "./tokens.js";

export const TOURNAMENT_BOARD = { rings_mm: [101.6, 203.2, 304.8], disc_radius_mm: 15.9, pegs_mm: [] };
const BORDER_MM = 25;
const HOLE_MM = 17.5;
const PEG_MM = 4.8;

export const onScreen = ([x, y]) => [x, -y];
export const dot = (kind, point, r, more = {}) => h(`circle.${kind}`, { cx: point[0], cy: -point[1], r, ...more });

export function drawnBoard(board, label, marks, reachMm = board.rings_mm[2] + 2 * BORDER_MM) {
  return h("svg.drawn", { viewBox: [-reachMm, -reachMm, 2 * reachMm, 2 * reachMm].join(" "), role: "img", "aria-label": label },
    dot("ditch", [0, 0], board.rings_mm[2] + 2 * BORDER_MM), dot("surface", [0, 0], board.rings_mm[2] + BORDER_MM),
    board.rings_mm.map((radius) => dot("ring", [0, 0], radius)), dot("hole", [0, 0], HOLE_MM),
    board.pegs_mm.map((peg) => dot("peg", peg, PEG_MM)), marks);
}

export const drawnDisc = (side, point, radius, kind) =>
  h(`polygon.${kind}`, { points: shapeOf(side, onScreen(point), radius), fill: side.paint });

export function drawnPath(side, points) {
  const line = points.map(onScreen).join(" ");
  return [h("polyline.casing", { points: line }), h("polyline.way", { points: line, stroke: side.paint })];
}
