// Building elements. Strings always become text nodes, so a name can never become markup.

const SVG_TAGS = new Set(["svg", "g", "image", "polygon", "polyline", "circle", "text"]);

export function h(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, children);
  return element;
}

// Replaces an element's content. Keyboard focus stays on the control with the same name.
export function fill(element, ...children) {
  const nameOf = (control) => control.dataset.key ?? control.getAttribute("aria-label") ?? control.textContent;
  const focused = element.contains(document.activeElement) && nameOf(document.activeElement);
  element.replaceChildren(...children.flat(9).filter((child) => child === 0 || child));
  if (focused) {
    [...element.querySelectorAll("button, a, [tabindex]")].find((c) => nameOf(c) === focused)?.focus();
  }
}

// As `fill`, but only when `data` has changed, so that polling does not disturb a tap.
export function fillIfChanged(element, data, build) {
  const signature = JSON.stringify(data);
  if (element.signature === signature) return;
  element.signature = signature;
  fill(element, build());
}

let toastTimer;
export function toast(message) {
  const alert = document.querySelector("dialog[open] .error") ?? document.querySelector("#toast");
  alert.textContent = message;
  alert.hidden = false;
  alert.scrollIntoView({ block: "nearest" });
  clearTimeout(toastTimer);
  if (alert.id === "toast") toastTimer = setTimeout(() => (alert.hidden = true), 6000);
}

// Runs an action once at a time, shows that its control is busy, and reports what goes wrong.
export function acting(action) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    const control = event?.submitter ?? event?.currentTarget;
    busy = true;
    control?.setAttribute("aria-busy", "true");
    try {
      await action(event);
    } catch (error) {
      toast(error.message);
    } finally {
      busy = false;
      control?.removeAttribute("aria-busy");
    }
  };
}

export function button(label, action, kind = "", attributes = {}) {
  return h(`button${kind && "." + kind}`, { type: "button", onclick: acting(action), ...attributes }, label);
}

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
export const numberInput = (attributes) => h("input", { type: "number", inputmode: "numeric", min: 0, ...attributes });
export const select = (options, chosen, attributes = {}) =>
  h("select", attributes, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

export const closeSheet = () => document.querySelector("dialog").close();

export function sheet(title, ...content) {
  const dialog = document.querySelector("dialog");
  fill(
    dialog,
    h("div.spread", {}, h("h2", { id: "sheet-title" }, title), button("Close", closeSheet, "quiet")),
    content,
    h("p.error", { role: "alert", hidden: true }),
  );
  if (!dialog.open) dialog.showModal();
}

export function confirmIn(title, label, action) {
  const confirmed = async () => {
    await action();
    closeSheet();
  };
  sheet(title, button(label, confirmed, "primary"));
}

export function stepper(label, value, change) {
  const step = (sign, word, by) =>
    h("button", { type: "button", "aria-label": `${word} ${label}`, disabled: by < 0 && !value,
      onclick: (event) => acting(() => change(by))(event) }, sign);
  return h("div.stepper", { role: "group", "aria-label": label },
    step("−", "Strike a", -1), h("output", {}, value, h("small", {}, " × 20")), step("+", "Add a", 1));
}

const PAINTS = {
  natural: "#e2bd85", black: "#1d1d1f", white: "#ffffff", red: "#c62f28", blue: "#2458c6",
  green: "#22804a", yellow: "#f2c81d", orange: "#ee7a1c", purple: "#6b3fa8", brown: "#5e3a21",
  pink: "#ef8fb5", gray: "#8b8d91",
};
export const paint = (color) => PAINTS[color.split(" ").pop()] ?? "#8b8d91";
export const inkOn = (color) => (/natural|white|yellow|orange|pink|gray/.test(color) || !PAINTS[color] ? "#16130e" : "#fff");

// Each side has a shape as well as a colour.
export function badgePoints(side, [x, y], radius) {
  const corners = [28, 4, 6, 5][side % 4];
  const reach = radius / Math.cos(Math.PI / corners) ** 0.75;
  return Array.from({ length: corners }, (_, n) => {
    const angle = (2 * Math.PI * (n + 0.5)) / corners;
    return [x + reach * Math.sin(angle), y + reach * Math.cos(angle)];
  }).join(" ");
}

export function token(color, side) {
  return h("svg.token", { viewBox: "-12 -12 24 24", "aria-hidden": "true" },
    h("polygon", { points: badgePoints(side, [0, 0], 9.5), fill: paint(color) }));
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
