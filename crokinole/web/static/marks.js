// What is drawn over a board. Nothing covers a disc: its value stands beside it.

import { h } from "./dom.js";
import { bounds, centreOf, clamp, distance, minBy, plus, times } from "./geometry.js";
import { inkOn, shapeOf } from "./tokens.js";

const HALO_RADII = 1.9; // of a disc

// A tag is the badge with a disc's value.
const TAG_SHARE = 0.6; // its radius, of the disc's
const TAG_RADIUS_PX = { min: 9, max: 15 }; // on the screen
const TAG_GAP = 0.2; // to its own disc, in tag radii
const TAG_CLEARANCE = 0.1; // to anything else
// Where a tag may go, the best first: how many tag radii further out, and at what hour of the
// clock.
const TAG_STEPS_OUT = [0, 1, 2, 3, 4];
const TAG_HOURS = [1, 11, 2, 10, 12, 3, 9, 4, 8, 5, 7, 6];

function directionOf(hour) {
  const angle = (2 * Math.PI * hour) / 12;
  return [Math.sin(angle), -Math.cos(angle)];
}

export const ringMarks = (scene) =>
  scene.rings.map((ring) => h("polygon.ring", { points: ring.join(" ") }));

// The board with a little around it, or else the whole picture.
export function boardBox({ frame, size }) {
  if (!frame) return [0, 0, ...size];
  return bounds(frame.map(([x, y]) => [clamp(x, 0, size[0]), clamp(y, 0, size[1])]));
}

export function circleAround(points) {
  const box = bounds(points);
  const [, , width, height] = box;
  return { centre: centreOf(box), radius: Math.max(width, height) / 2 };
}

export function shapes(scene) {
  const halos = scene.doubts
    .filter((doubt) => doubt.footprint)
    .map((doubt) => circleAround(doubt.footprint));
  return [
    ringMarks(scene),
    (scene.paths || []).map((path) => h("polyline.path", { points: path.join(" ") })),
    halos.map(({ centre: [cx, cy], radius }) =>
      h("circle.halo", { cx, cy, r: radius * HALO_RADII }),
    ),
  ];
}

// The place that overlaps least with the circles that are `taken`.
function tagFor(disc, radius, taken) {
  const candidates = TAG_STEPS_OUT.flatMap((steps) => {
    const offset = disc.radius + radius * (1 + TAG_GAP + steps);
    return TAG_HOURS.map(directionOf).map((direction) => ({
      radius,
      direction,
      centre: plus(disc.centre, times(direction, offset)),
    }));
  });
  const overlap = (tag, other) =>
    Math.max(radius * (1 + TAG_CLEARANCE) + other.radius - distance(tag.centre, other.centre), 0);
  return minBy(candidates, (tag) => taken.reduce((sum, other) => sum + overlap(tag, other), 0));
}

// For the viewer. `unit` is the picture's pixels to one of the screen's.
export function discHandles(scene, sides, toLift, unit) {
  const circles = scene.discs.map((disc) => circleAround(disc.outline));
  const taken = [...circles];
  return scene.discs.map((disc, n) => {
    const circle = circles[n];
    const side = sides.find(({ color }) => color === disc.color);
    const tagRadius = clamp(
      circle.radius * TAG_SHARE,
      TAG_RADIUS_PX.min * unit,
      TAG_RADIUS_PX.max * unit,
    );
    const tag = tagFor(circle, tagRadius, taken);
    taken.push(tag);
    const art = [
      h("polyline.leader", {
        points: [plus(circle.centre, times(tag.direction, circle.radius)), tag.centre].join(" "),
      }),
      h("polygon.outline", { points: disc.outline.join(" ") }),
      h("polygon.badge", { points: shapeOf(side, tag.centre, tag.radius), fill: side.paint }),
      h(
        "text",
        {
          x: tag.centre[0],
          y: tag.centre[1],
          dy: ".35em",
          "font-size": tag.radius * 1.2,
          fill: inkOn(side.paint),
        },
        disc.value,
      ),
    ];
    const handle = {
      ...circle,
      key: disc.id,
      kind: "disc",
      label: `${disc.color} disc, ${disc.value}`,
      tag,
      art,
    };
    if (!toLift.includes(disc.id)) return handle;
    return { ...handle, kind: "disc lift", label: `${handle.label}, to be lifted` };
  });
}

export function closeUp(url, [width, height], box, ...marks) {
  return h(
    "svg.close-up",
    {
      viewBox: box.join(" "),
      preserveAspectRatio: "xMidYMid slice",
      role: "img",
      "aria-label": "The place, enlarged",
    },
    h("image", { href: url, x: -0.5, y: -0.5, width, height, preserveAspectRatio: "none" }),
    marks,
  );
}
