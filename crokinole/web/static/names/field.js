// A field for a person's name, with suggestions from those who have played before.

import { request } from "../api.js";
import { button, fillIfChanged, h, nameInput } from "../dom.js";

const MAX_SUGGESTIONS = 12; // the row scrolls; beyond these it is quicker to type a letter

/** @returns {Promise<string[]>} the most recent first */
export const knownPeople = async () => (await request("/players")).names;

/** @param {string} name */
const plain = (name) => name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * Those whose name starts as typed come first, then those that hold it.
 * @param {string[]} people
 * @param {string} typed
 */
function matching(people, typed) {
  const wanted = plain(typed);
  return [
    ...people.filter((name) => plain(name).startsWith(wanted)),
    ...people.filter((name) => plain(name).indexOf(wanted) > 0),
  ];
}

/**
 * @typedef {object} NameField
 * @property {HTMLInputElement} input
 * @property {HTMLElement} suggestions a row to put below it, whose height never changes
 * @property {() => void} suggest brings that row up to date, as typing does
 */

/**
 * A tap on a suggestion is as if the name had been typed, and then calls `onPick`.
 * @param {string[]} people as `knownPeople` gives them
 * @param {object} [settings]
 * @param {string} [settings.value]
 * @param {() => string[]} [settings.taken] names that are not to be suggested
 * @param {(name: string) => unknown} [settings.onPick]
 * @returns {NameField}
 */
export function nameField(people, { value = "", taken = () => [], onPick = () => {} } = {}) {
  const input = /** @type {HTMLInputElement} */ (nameInput(value));
  const suggestions = /** @type {HTMLElement} */ (
    h("div.suggestions", { role: "group", "aria-label": "Suggestions", hidden: !people.length })
  );

  /** @param {string} name */
  function pick(name) {
    input.value = name;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    return onPick(name);
  }

  function suggest() {
    // A whole name is there to be replaced, so then anyone else is offered too.
    const isWhole = people.includes(input.value);
    const found = matching(people, input.value);
    const unwanted = new Set([input.value, ...taken()]);
    const names = [...new Set(isWhole ? [...found, ...people] : found)]
      .filter((name) => !unwanted.has(name))
      .slice(0, MAX_SUGGESTIONS);
    const isNew = input.value.trim() !== "" && !found.length;
    fillIfChanged(suggestions, [names, isNew], () => [
      names.map((name) => button(name, () => pick(name))),
      isNew && h("span.hint", "Has not played here before"),
    ]);
  }

  input.addEventListener("input", suggest);
  Promise.resolve().then(suggest); // `taken` may read a form that is still being built
  return { input, suggestions, suggest };
}
