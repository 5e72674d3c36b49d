// A player's figure, game by game.

import { h } from "./dom.js";

// In the units of the picture.
const WIDTH = 300;
const HEIGHT = 112;
const AXIS_X = 36;
const FIRST_X = 42;
const LAST_X = 290;
const TOP_Y = 10;
const ZERO_Y = 90;
const DATES_Y = 108;
const DOT_RADIUS = { min: 1.5, max: 4.5 };

const dateOf = (point) => new Date(point.startedAt).toLocaleDateString();

function gridLine(y, label) {
  return [
    h("polyline.rule", { points: `${AXIS_X},${y} ${WIDTH},${y}` }),
    h("text", { x: AXIS_X - 4, y: y + 3.5, "text-anchor": "end" }, label),
  ];
}

// Each point has a `value`, the `count` that it rests on, and its game's `startedAt`.
// A dot is the larger the greater its count. One point makes no plot.
export function plot(title, unit, points) {
  if (points.length < 2) return null;
  const top = unit === "%" ? 100 : Math.max(1, ...points.map(({ value }) => Math.ceil(value)));
  const maxCount = Math.max(...points.map(({ count }) => count));
  const yOf = (value) => ZERO_Y - ((ZERO_Y - TOP_Y) * value) / top;
  const dots = points.map(({ value, count }, index) => ({
    cx: FIRST_X + ((LAST_X - FIRST_X) * index) / (points.length - 1),
    cy: yOf(value),
    r: DOT_RADIUS.min + (DOT_RADIUS.max - DOT_RADIUS.min) * Math.sqrt(count / maxCount),
  }));
  const values = points.map(({ value }) => `${Math.round(10 * value) / 10}${unit}`);
  const label = `${title}, game by game: ${values.join(", ")}`;
  return [
    h("h3", title),
    h(
      "svg.plot",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      [0, top / 2, top].map((value) => gridLine(yOf(value), `${value}${unit}`)),
      h("polyline.trend", { points: dots.map(({ cx, cy }) => [cx, cy]).join(" ") }),
      dots.map((dot) => h("circle", dot)),
      h("text", { x: AXIS_X, y: DATES_Y }, dateOf(points[0])),
      h("text", { x: WIDTH, y: DATES_Y, "text-anchor": "end" }, dateOf(points[points.length - 1])),
    ),
  ];
}
