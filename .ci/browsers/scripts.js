// What a script uses that is too new. With no types to go by, a member is known by its name.

import { parse } from "acorn";
import { full } from "acorn-walk";
import { child, data, isSupported, isTooNew } from "./floor.js";

const ECMASCRIPT = 2019; // the last edition whose syntax both have
const {
  api,
  javascript: { builtins },
} = data;
const OF_A_PAGE =
  /^(.*Element|.*Event|Document|Node|Navigator|Window|Blob|File|URL|URLSearchParams|Response|Crypto|AbortSignal|FormData)$/;
const owners = [
  ...Object.values(builtins),
  ...Object.keys(api)
    .filter((name) => OF_A_PAGE.test(name))
    .map((name) => api[name]),
];

// Any object may have a field called `source` or `size`, so a plain word counts only where it is
// called.
const looksLikeAnApi = (name) =>
  /[a-z][A-Z]/.test(name) || ["submitter", "inert", "popover"].includes(name);
// A name that anything old has is given the benefit of the doubt.
const isOldSomewhere = (name) =>
  [...Object.values(builtins), ...Object.values(api)].some(
    (owner) => child(owner, name) && isSupported(owner[name]),
  );
const isNewMember = (name) => owners.some((owner) => child(owner, name)) && !isOldSomewhere(name);

const globalCalled = (name) => child(builtins, name) || child(api, name) || child(api.Window, name);

function memberOfGlobal(object, name) {
  const owner =
    globalCalled(object) &&
    (child(api, object[0].toUpperCase() + object.slice(1)) || globalCalled(object));
  return child(owner, `${name}_static`) || child(owner, name);
}

export function checkScript(source) {
  let tree;
  try {
    tree = parse(source, { ecmaVersion: ECMASCRIPT, sourceType: "module", locations: true });
  } catch (error) {
    return [{ line: error.loc.line, what: `syntax newer than ES${ECMASCRIPT} (${error.message})` }];
  }
  const [found, own] = [[], new Set()];
  full(tree, (node, _, type) => {
    if (type === "Pattern" || type === "VariablePattern") own.add(node.name);
    if (node.local) own.add(node.local.name);
  });
  full(tree, (node) => {
    const report = (what) => found.push({ line: node.loc.end.line, what });
    const memberOf = (member) =>
      member.type === "MemberExpression" && !member.computed && member.property.name;
    const [name, called] = [
      memberOf(node),
      node.type === "CallExpression" && memberOf(node.callee),
    ];
    if (node.type === "Identifier" && !own.has(node.name) && isTooNew(globalCalled(node.name)))
      report(node.name);
    if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) report("a lookbehind");
    if (
      name &&
      node.object.name &&
      !own.has(node.object.name) &&
      memberOfGlobal(node.object.name, name)
    ) {
      if (isTooNew(memberOfGlobal(node.object.name, name))) report(`${node.object.name}.${name}`);
    } else if (name && looksLikeAnApi(name) && isNewMember(name)) report(`.${name}`);
    if (called && !looksLikeAnApi(called) && isNewMember(called)) report(`.${called}()`);
    if (
      node.type === "CallExpression" &&
      node.callee.name === "h" &&
      typeof node.arguments[0].value === "string"
    ) {
      const [tag] = node.arguments[0].value.split(".");
      if (isTooNew(child(data.html.elements, tag))) report(`<${tag}>`);
    }
  });
  return found;
}
