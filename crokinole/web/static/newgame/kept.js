// What was typed into the form, kept in this tab until its game has started.

import { readStoredForTab, writeStoredForTab } from "../storage.js";

const KEY = "new game 1"; // the number rises when the form's controls change

/**
 * Puts back what was kept, each value as if it had just been chosen.
 * @param {(HTMLInputElement | HTMLSelectElement)[]} controls
 * @param {object} choices what no control holds
 * @returns {{ save: () => void, forget: () => void }}
 */
export function keptForm(controls, choices) {
  /** @type {{ values: string[], choices: object } | null} */
  const kept = JSON.parse(readStoredForTab(KEY) || "null");
  if (kept) {
    Object.assign(choices, kept.choices);
    controls.forEach((control, index) => {
      const value = kept.values[index];
      if ("options" in control && ![...control.options].some((one) => one.value === value)) return;
      control.value = value;
      control.dispatchEvent(new Event("change"));
    });
  }
  const values = () => controls.map((control) => control.value);
  return {
    save: () => writeStoredForTab(KEY, JSON.stringify({ values: values(), choices })),
    forget: () => writeStoredForTab(KEY, ""),
  };
}
