// Usage: node check.js FILE...
// A line that ends in the comment "optional" may use something newer, if the page works without it.

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { FLOOR, child, data, isTooNew } from "./floor.js";
import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";

const OPTIONAL = /(\/\/ optional|\/\* optional \*\/)$/;

function checkMarkup(source) {
  const lineAt = (index) => source.slice(0, index).split("\n").length;
  const tags = [...source.matchAll(/<([a-z]+)/g)].filter(([, tag]) =>
    isTooNew(child(data.html.elements, tag)),
  );
  return [
    ...tags.map((match) => ({ line: lineAt(match.index), what: `<${match[1]}>` })),
    ...[...source.matchAll(/<style>(.*?)<\/style>/gs)].flatMap((match) =>
      checkStyles("\n".repeat(lineAt(match.index) - 1) + match[1]),
    ),
  ];
}

export function tooNewIn(name, source) {
  const check = { ".js": checkScript, ".css": checkStyles, ".html": checkMarkup }[extname(name)];
  const lines = source.split("\n");
  return check
    ? check(source).filter(
        ({ line, what }) => what.startsWith("syntax") || !OPTIONAL.test(lines[line - 1].trimEnd()),
      )
    : [];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const names = process.argv.slice(2);
  const found = names.flatMap((name) =>
    tooNewIn(name, readFileSync(name, "utf8")).map(({ line, what }) => `${name}:${line}: ${what}`),
  );
  console.log(
    [
      ...found,
      `${found.length} too new for Chromium ${FLOOR.chrome} or Safari ${FLOOR.safari}, in ${names.length} files`,
    ].join("\n"),
  );
  process.exitCode = found.length || !names.length ? 1 : 0;
}
