// The check must fail on what is too new, and only on that.

import assert from "node:assert";
import test from "node:test";
import { tooNewIn } from "./check.js";

const TOO_NEW = {
  "a.js": [
    "a?.b",
    "a ?? b",
    "a ||= b",
    "class A { b = 1 }",
    "await a",
    "a?.b // optional",
    "/(?<=a)b/",
    "AbortSignal.timeout(1)",
    "Object.hasOwn(a, b)",
    "crypto.randomUUID()",
    "navigator.wakeLock",
    "structuredClone(a)",
    "new WeakRef(a)",
    "a.replaceChildren()",
    "a.b().replaceAll(c, d)",
    "a.at(-1)",
    "a.findLast(b)",
    "a.showModal()",
    "a.submitter",
    'h("dialog.a")',
  ],
  "a.css": [
    ":is(a) {}",
    "a:has(b) {}",
    "a:focus-visible {}",
    "a:not(b, c) {}",
    "a { b {} }",
    "a { display: flex; gap: 1px }",
    "a { row-gap: 1px }",
    "a { inset: 0 }",
    "a { aspect-ratio: 1 }",
    "a { padding-inline: 0 }",
    "a { user-select: none }",
    "a { overflow-wrap: anywhere }",
    "a { height: 9dvh }",
    "a { color: color-mix(in srgb, red, blue) }",
    "@layer a {}",
    "@media (width > 1px) {}",
  ],
  "a.html": ["<dialog></dialog>", "<style>a { inset: 0 }</style>"],
};
const OLD_ENOUGH = {
  "a.js": [
    "a.flat().includes(b.source)",
    "const scheduler = 1; scheduler",
    "new ResizeObserver(a)",
    "navigator.share(a) // optional",
  ],
  "a.css": [
    "a { display: grid; width: min(1px, 2vw) } a { gap: 1px }",
    "a { -webkit-user-select: none; user-select: none }",
    "a { inset: 0 } /* optional */",
  ],
};

for (const [samples, isTooNew] of [
  [TOO_NEW, true],
  [OLD_ENOUGH, false],
]) {
  for (const [name, sources] of Object.entries(samples)) {
    for (const source of sources)
      test(source, () => assert.equal(tooNewIn(name, source).length > 0, isTooNew));
  }
}
