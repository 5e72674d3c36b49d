// Building elements and controls. Strings always become text nodes, so a name can never become markup.

const SVG_TAGS = new Set(["svg", "g", "image", "polygon", "polyline", "circle", "text"]);
const TOAST_MS = 6000;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
}

export function h(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".").filter(Boolean);
  const element = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  element.classList.add(...classes);
  setAttributes(element, attributes);
  fill(element, children);
  return element;
}

// What makes a control the same one after it has been built again.
export const identityOf = (control) => control.dataset.key || control.getAttribute("aria-label") || control.textContent;

// Replaces an element's content. Keyboard focus stays on the same control.
export function fill(element, ...children) {
  const focused = element !== document.activeElement && element.contains(document.activeElement) && identityOf(document.activeElement);
  element.textContent = "";
  element.append(...children.flat(9).filter((child) => child === 0 || child));
  const same = focused && [...element.querySelectorAll("button, a, select, [tabindex]")].find((control) => identityOf(control) === focused);
  if (same) same.focus({ preventScroll: true });
}

// As `fill`, but only when `data` has changed, so that polling does not disturb a tap. Says whether it has.
export function fillIfChanged(element, data, build) {
  const signature = JSON.stringify([data]);
  if (element.signature === signature) return false;
  element.signature = signature;
  fill(element, build());
  return true;
}

let toastTimer;

// In an open sheet a message stands above the part that scrolls, and the buttons stay where they are.
export function toast(message) {
  const [error, body] = ["#sheet .error", "#sheet .body"].map((selector) => document.querySelector(selector));
  const alert = error || document.querySelector("#toast");
  const heightBefore = body && body.clientHeight;
  Object.assign(alert, { textContent: message, hidden: false });
  if (body) body.scrollTop += heightBefore - body.clientHeight;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, TOAST_MS);
}

export function hideToast() {
  document.querySelector("#toast").hidden = true;
}

// Runs an action once at a time, shows that its control is busy, and reports what goes wrong.
export function acting(action) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    const control = event.currentTarget;
    busy = true;
    control.setAttribute("aria-busy", "true");
    try {
      await action(event);
    } catch (error) {
      toast(error.message);
    } finally {
      busy = false;
      control.removeAttribute("aria-busy");
    }
  };
}

export const button = (label, action, kind = "", attributes = {}) => h(`button.${kind}`, { type: "button", onclick: acting(action), ...attributes }, label);
export const choice = (label, isChosen, action) => button(label, action, "", { "aria-pressed": String(isChosen) });
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
export const numberInput = (attributes) => h("input", { type: "number", inputmode: "numeric", min: 0, ...attributes });
export const nameInput = (value) => h("input", { value, maxlength: 60, required: true, autocomplete: "off" });
export const options = (pairs, chosen) => pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
export const select = (pairs, chosen, attributes = {}) => h("select", attributes, options(pairs, chosen));
export const working = (text) => h("div.working", { role: "status" }, h("span.spinner"), text);
