// Usage: node types.js FILE...
// Checks the JSDoc types of those scripts alone. The `tsc` command would also report on the
// untyped ones that they import.

import ts from "typescript";

const names = process.argv.slice(2);
const program = ts.createProgram(names, {
  allowJs: true,
  checkJs: true,
  strict: true,
  noEmit: true,
  target: ts.ScriptTarget.ES2019,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: [],
});
const found = names.flatMap((name) => {
  const file = program.getSourceFile(name);
  if (!file) throw new Error(`${name} cannot be read`);
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
});
const host = ts.createCompilerHost(program.getCompilerOptions());
console.log(
  `${ts.formatDiagnostics(found, host)}${found.length} type errors in ${names.length} files`,
);
process.exitCode = found.length || !names.length ? 1 : 0;
