// Changes definitions of a TypeScript project, and compares their callers with the language service's references.
import { execSync } from "node:child_process";
import { parseArgs } from "node:util";
import { openCompiler } from "./compiler.ts";
import { inHashOrder, insertAll, openProject, printScore, usage } from "./project.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    typescript: { type: "string" },
    tsconfig: { type: "string", default: "tsconfig.json" },
    sites: { type: "string", default: "300" },
    install: { type: "string" },
    details: { type: "boolean" },
  },
});
if (!positionals[0] || !values.typescript)
  usage("references.ts REPOSITORY --typescript FOLDER [--tsconfig FILE] [--install COMMAND] [--sites N] [--details]");

/** So that no single definition makes the sample. */
const MIN_DEFINITIONS = 30;

const project = openProject(positionals[0]);
if (values.install) {
  project.git("sparse-checkout", "add", "*.yaml", "*.lock", "*.patch", ".npmrc");
  execSync(values.install, { cwd: project.root, stdio: ["ignore", "ignore", "inherit"] });
  project.git("checkout", "-q", ".");
}
// Both times include loading the tool.
const [start, startCpu] = [performance.now(), process.cpuUsage()];
const compiler = openCompiler(project, values.typescript, values.tsconfig);
const definitions = inHashOrder(compiler.definitions(), ({ file, name }) => `${file} ${name}`);

/** An edit of the definition's body that moves no line. */
function editOf({ kind, file, node }) {
  const isBlock = kind === "class" || compiler.ts.isBlock(node.body);
  const at = kind === "class" ? node.members.pos : node.body.getStart() + Number(isBlock);
  const statement = isBlock ? "void 0;" : "void 0 ?? ";
  return {
    file,
    at,
    text: kind === "class" ? "probe?: 1;" : statement,
    line: compiler.lineAt(node.getSourceFile(), at),
  };
}

function pick(isMethod: boolean) {
  const picked = [];
  let sites = 0;
  for (const definition of definitions.filter(({ kind }) => (kind === "method") === isMethod)) {
    if (sites >= Number(values.sites) && picked.length >= MIN_DEFINITIONS) break;
    const uses = compiler.referencesOf(definition).filter(({ isUse }) => isUse);
    picked.push({ ...definition, uses, edit: editOf(definition) });
    sites += new Set(uses.map(({ file, line }) => `${file}:${line}`)).size;
  }
  return picked;
}

async function compare(label: string, picked) {
  const edits = picked.map(({ edit }) => edit);
  insertAll(project, edits);
  const impact = await project.impact();
  project.git("checkout", "-q", ".");
  const counts = ({ file, line }) =>
    compiler.files.includes(file) && !edits.some((edit) => edit.file === file && edit.line === line);
  const sitesOf = (definition, places) =>
    places.filter(counts).map(({ file, line }) => `${definition.file} ${definition.name} ← ${file}:${line}`);
  const truth = new Set<string>(picked.flatMap((definition) => sitesOf(definition, definition.uses)));
  const found = new Set<string>(impact.symbols.flatMap((symbol) => sitesOf(symbol, symbol.callers)));
  printScore(`${picked.length} ${label}`, truth, found, values.details);
  const extra = impact.symbols.flatMap((symbol) =>
    symbol.callers
      .filter((place) => sitesOf(symbol, [place]).some((site) => !truth.has(site)))
      .map((place) => ({ symbol, place })),
  );
  const confirmed = extra.filter(({ symbol, place }) => compiler.leadsTo(symbol, place));
  if (extra.length > 0)
    console.log(`  of ${extra.length} extra callers, "go to definition" confirms ${confirmed.length}`);
  if (values.details) console.log(impact.unanalysed.map(({ file, reason }) => `  ${file}: ${reason}`).join("\n"));
  return impact;
}

const functions = pick(false);
const [ms, { user, system }] = [Math.round(performance.now() - start), process.cpuUsage(startCpu)];
const compilerCost = `${ms} ms, ${Math.round((user + system) / 1000)} ms of processor, ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`;
console.log(`${compiler.files.length} TypeScript files`);
const impact = await compare("functions and classes", functions);
console.log(
  `  quorum: ${impact.ms} ms, ${impact.cpuMs} ms of processor, ${impact.megabytes} MB; compiler: ${compilerCost}`,
);
console.log(`  quorum took ${(impact.ms / ms).toFixed(2)} of the compiler's time`);
await compare("methods", pick(true));
