// A scene from the server, drawn over its picture, and the ways to correct it.
// Every correction is sent to the server: no rule is applied here.

import { badgePoints, button, capital, closeSheet, h, inkOn, paint, sheet, token } from "./dom.js";

const DRAG_FROM_PX = 7;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function bounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}
const middle = ([left, top, width, height]) => [left + width / 2, top + height / 2];

export function picture(url, [width, height]) {
  return h("image", { href: url, x: -0.5, y: -0.5, width, height, preserveAspectRatio: "none" });
}

export function boardBox(scene) {
  const [width, height] = scene.size;
  const clamp = (value, most) => Math.min(Math.max(value, 0), most);
  return bounds(scene.frame?.map(([x, y]) => [clamp(x, width), clamp(y, height)]) ?? [[0, 0], scene.size]);
}

export function pixelAt(event) {
  const svg = event.target.closest("svg");
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [x, y];
}

function sideButtons(colors, chosen, choose) {
  return h("div.choices", {}, colors.map((color, side) =>
    button([token(color, side), capital(color)], () => choose(color), "", { "aria-pressed": String(color === chosen) })));
}

function closing(correct) {
  return async (correction) => {
    await correct(correction);
    closeSheet();
  };
}

function editDisc(disc, colors, correct) {
  const apply = closing(correct);
  const values = [20, 15, 10, 5, 0].map((value) =>
    button(String(value), () => apply({ action: "decide", disc: disc.id, value }), "", { "aria-pressed": String(value === disc.value) }));
  sheet(
    `${capital(disc.color)} disc, ${disc.value}`,
    h("h3", {}, "Side"), sideButtons(colors, disc.color, (color) => apply({ action: "recolor", disc: disc.id, color })),
    h("h3", {}, "Value"), h("div.choices", {}, values),
    button("Remove this disc", () => apply({ action: "remove", disc: disc.id }), "danger"),
  );
}

export function addDisc(pixel, colors, correct) {
  sheet("Add a disc", sideButtons(colors, null, (color) => closing(correct)({ action: "add", pixel, color })));
}

function discMark(disc, side, colors, correct, lift) {
  const box = bounds(disc.outline);
  const centre = middle(box);
  const radius = Math.max(box[2], box[3]) * 0.46;
  const moveBy = ([dx, dy]) => correct({ action: "move", disc: disc.id, pixel: [centre[0] + dx, centre[1] + dy] });
  let grip = null;
  const pull = (event) => pixelAt(event).map((value, axis) => value - grip.pixel[axis]);
  const mark = h(lift ? "g.disc.lift" : "g.disc", {
    tabindex: 0, role: "button", "data-key": `disc${disc.id}`,
    "aria-label": `${disc.color} disc, ${disc.value}${lift ? ", to be lifted" : ""}`,
    onpointerdown(event) {
      grip = { pixel: pixelAt(event), x: event.clientX, y: event.clientY, dragged: false };
      mark.setPointerCapture(event.pointerId);
    },
    onpointermove(event) {
      if (!grip || !event.buttons) return;
      grip.dragged ||= Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > DRAG_FROM_PX;
      if (grip.dragged) mark.setAttribute("transform", `translate(${pull(event)})`);
    },
    onpointerup(event) {
      if (grip?.dragged) moveBy(pull(event)).catch(() => {}).finally(() => mark.removeAttribute("transform"));
    },
    onclick(event) {
      event.stopPropagation();
      if (!grip?.dragged) editDisc(disc, colors, correct);
    },
    onkeydown(event) {
      if (event.key in ARROWS) moveBy(ARROWS[event.key].map((step) => (step * radius) / (event.shiftKey ? 0.5 : 8))).catch(() => {});
      else if (event.key === "Enter" || event.key === " ") editDisc(disc, colors, correct);
      else return;
      event.preventDefault();
    },
  },
    h("circle.reach", { cx: centre[0], cy: centre[1], r: radius * 1.9 }),
    h("polygon.outline", { points: disc.outline.join(" ") }),
    h("polygon.badge", { points: badgePoints(side, centre, radius), fill: paint(disc.color) }),
    h("text", { x: centre[0], y: centre[1], "font-size": radius * 1.25, fill: inkOn(disc.color) }, String(disc.value)),
  );
  return mark;
}

const ringMarks = (scene) => scene.rings.map((ring) => h("polygon.ring", { points: ring.join(" ") }));

export function marks(scene, colors, correct, toLift = []) {
  return [
    ringMarks(scene),
    scene.paths?.map((path) => h("polyline.path", { points: path.join(" ") })),
    scene.doubts.filter((doubt) => doubt.around).map((doubt) => {
      const box = bounds(doubt.footprint);
      const [cx, cy] = middle(box);
      return h("circle.halo", { cx, cy, r: box[2] * 1.05 });
    }),
    scene.discs.map((disc) => discMark(disc, colors.indexOf(disc.color), colors, correct, toLift.includes(disc.id))),
  ];
}

export function doubtCards(scene, url, correct) {
  return scene.doubts.map((doubt) => {
    const closeUp = doubt.around && h("svg.close-up", { viewBox: bounds(doubt.around).join(" "), preserveAspectRatio: "xMidYMid slice", role: "img", "aria-label": "The place, enlarged" },
      picture(url, scene.size),
      doubt.kind === "line" && [ringMarks(scene), h("polygon.footprint", { points: doubt.footprint.join(" ") })]);
    const gap = doubt.gap_mm != null && h("strong", {}, `Gap ${doubt.gap_mm > 0 ? "+" : "−"}${Math.abs(doubt.gap_mm).toFixed(1)} mm`);
    return h(doubt.remark ? "section.card.doubt.remark" : "section.card.doubt", {},
      h("div.beside", {}, closeUp, h("p", {}, gap, doubt.message)),
      h("div.choices", {}, doubt.choices.map((choice) => button(capital(choice.label), () => correct(choice.correction)))));
  });
}

export const centreOf = (scene) => {
  const [x, y] = middle(bounds(scene.rings[0]));
  return [x, y + bounds(scene.rings[0])[3] / 4];
};
