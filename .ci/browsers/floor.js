// The oldest browsers that the page supports, and what MDN's tables say that they have.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
export const FLOOR = { chrome: 79, safari: 15, safari_ios: 15 };

function has(statements, floor, prefixed) {
  return [statements]
    .flat()
    .some(
      ({
        version_added: added,
        version_removed: removed,
        prefix,
        alternative_name: alias,
        flags,
      }) =>
        added &&
        parseFloat(added.replace("≤", "")) <= floor &&
        !(parseFloat(removed) <= floor) &&
        !flags &&
        !alias &&
        (!prefix || prefixed),
    );
}

// Whether every browser has it. `prefixed` says that its -webkit- form is used too.
export function isSupported(feature, prefixed = false) {
  return Object.entries(FLOOR).every(([browser, floor]) =>
    has(feature.__compat.support[browser], floor, prefixed),
  );
}

export const child = (feature, name) =>
  feature && Object.hasOwn(feature, name) && feature[name].__compat ? feature[name] : null;
export const isTooNew = (feature, prefixed) => Boolean(feature) && !isSupported(feature, prefixed);
