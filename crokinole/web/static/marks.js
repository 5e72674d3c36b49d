// What is drawn over a board. Nothing covers a disc: its value stands beside it.

import { h } from "./dom.js";
import { bounds, centreOf, clamp, distance, least, plus, times } from "./geometry.js";
import { inkOn, shapeOf } from "./tokens.js";

const TAG_PX = { least: 9, most: 15 }; // its radius on the screen
// Where a tag may go, the best first: a direction from its disc, and how many tags further out.
const PLACES = [0, 1, 2, 3, 4].flatMap((out) => [1, -1, 2, -2, 0, 3, -3, 4, -4, 5, -5, 6].map((hour) =>
  ({ out, direction: [Math.sin((hour * Math.PI) / 6), -Math.cos((hour * Math.PI) / 6)] })));

export const ringMarks = (scene) => scene.rings.map((ring) => h("polygon.ring", { points: ring.join(" ") }));

// The board with a little around it, or else the whole picture.
export function boardBox({ frame, size }) {
  return bounds(frame ? frame.map((point) => point.map((value, axis) => clamp(value, 0, size[axis]))) : [[0, 0], size]);
}

export function circleAround(points) {
  const box = bounds(points);
  return { centre: centreOf(box), radius: Math.max(box[2], box[3]) / 2 };
}

export function shapes(scene) {
  const halos = scene.doubts.filter((doubt) => doubt.footprint).map((doubt) => circleAround(doubt.footprint));
  return [
    ringMarks(scene),
    (scene.paths || []).map((path) => h("polyline.path", { points: path.join(" ") })),
    halos.map(({ centre: [cx, cy], radius }) => h("circle.halo", { cx, cy, r: radius * 1.9 })),
  ];
}

function tagFor(disc, radius, taken) {
  const tags = PLACES.map(({ out, direction }) =>
    ({ radius, direction, centre: plus(disc.centre, times(direction, disc.radius + radius * (1.2 + out))) }));
  const overlapWith = (tag) => (sum, other) => sum + Math.max(radius * 1.1 + other.radius - distance(tag.centre, other.centre), 0);
  return least(tags, (tag) => taken.reduce(overlapWith(tag), 0));
}

export function discHandles(scene, sides, toLift, unit) {
  const circles = scene.discs.map((disc) => circleAround(disc.outline));
  const taken = [...circles];
  return scene.discs.map((disc, n) => {
    const [circle, side, lift] = [circles[n], sides.find(({ color }) => color === disc.color), toLift.includes(disc.id)];
    const tag = tagFor(circle, clamp((circle.radius / unit) * 0.6, TAG_PX.least, TAG_PX.most) * unit, taken);
    taken.push(tag);
    const art = [
      h("polyline.leader", { points: [plus(circle.centre, times(tag.direction, circle.radius)), tag.centre].join(" ") }),
      h("polygon.outline", { points: disc.outline.join(" ") }),
      h("polygon.badge", { points: shapeOf(side, tag.centre, tag.radius), fill: side.paint }),
      h("text", { x: tag.centre[0], y: tag.centre[1], dy: ".35em", "font-size": tag.radius * 1.2, fill: inkOn(side.paint) }, disc.value),
    ];
    return { ...circle, key: disc.id, kind: lift ? "disc lift" : "disc", label: `${disc.color} disc, ${disc.value}${lift ? ", to be lifted" : ""}`, tag, art };
  });
}

export function closeUp(url, [width, height], box, ...marks) {
  return h("svg.close-up", { viewBox: box.join(" "), preserveAspectRatio: "xMidYMid slice", role: "img", "aria-label": "The place, enlarged" },
    h("image", { href: url, x: -0.5, y: -0.5, width, height, preserveAspectRatio: "none" }), marks);
}
