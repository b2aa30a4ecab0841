// Changes definitions of a Python project, and compares their callers with what jedi resolves.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { insertAll, openProject, printScore, usage } from "./project.ts";

const [repository, python, count = "40", details] = process.argv.slice(2);
if (!repository || !python) usage("python-references.ts REPOSITORY PYTHON_WITH_JEDI [DEFINITIONS] [--details]");

const project = openProject(repository);
const script = join(import.meta.dirname, "jedi_references.py");
const all = JSON.parse(execFileSync(python, [script, project.root, count], { env: project.env, encoding: "utf8" }));

for (const kind of ["function", "method"]) {
  const picked = all.filter((definition) => definition.kind === kind);
  const edits = picked.map(({ file, endLine, indent }) => ({
    ...{ file, endLine, text: `\n${" ".repeat(indent)}probe = 1` },
    at: project.read(file).split("\n", endLine).join("\n").length,
  }));
  insertAll(project, edits);
  const { symbols } = await project.impact();
  project.git("checkout", "-q", ".");
  const moved = ({ file, line }) => ({
    file,
    line: line + edits.filter((edit) => edit.file === file && edit.endLine < line).length,
  });
  const sitesOf = ({ file, name }, places) => places.map((place) => `${file} ${name} ← ${place.file}:${place.line}`);
  const truth = new Set<string>(picked.flatMap((definition) => sitesOf(definition, definition.uses.map(moved))));
  const found = new Set<string>(symbols.flatMap((symbol) => sitesOf(symbol, symbol.callers)));
  printScore(
    `${picked.length} ${kind === "method" ? "methods" : "functions and classes"}`,
    truth,
    found,
    Boolean(details),
  );
}
