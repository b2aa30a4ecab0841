// Removes exports and adds required parameters in a TypeScript project. The compiler says which of them break a caller.
import { parseArgs } from "node:util";
import { openCompiler } from "./compiler.ts";
import { inHashOrder, openProject, usage } from "./project.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    typescript: { type: "string" },
    tsconfig: { type: "string", default: "tsconfig.json" },
    breaks: { type: "string", default: "50" },
  },
});
if (!positionals[0] || !values.typescript)
  usage("seeded-breaks.ts REPOSITORY --typescript FOLDER [--tsconfig FILE] [--breaks N]");

const MISSING_EXPORT = [2305, 2339, 2459, 2460, 2614, 2724];
const MISSING_ARGUMENT = [2554, 2555];
/** Seeds go in together, so that the compiler has to check the project only once for each batch. */
const BATCH = 25;

const project = openProject(positionals[0]);
const compiler = openCompiler(project, values.typescript, values.tsconfig);
const { ts } = compiler;

/** A seed moves no line. A parameter is added only where it can be required, after others that are. */
function seedOf({ kind, file, name, node, at }, index: number) {
  const users = compiler.referencesOf({ file, at });
  if (
    index % 2 === 0 &&
    kind !== "class" &&
    !node.parameters.some((one) => one.questionToken || one.initializer || one.dotDotDotToken)
  ) {
    const { end, length, hasTrailingComma } = node.parameters;
    const text = `${length > 0 && !hasTrailingComma ? ", " : ""}seeded: number`;
    const isBare = node.getSourceFile().text[node.parameters.pos - 1] !== "(";
    return isBare ? [] : { file, name, users, codes: MISSING_ARGUMENT, start: end, end, text };
  }
  const word = ts.findAncestor(node, (around) => ts.isSourceFile(around.parent)).modifiers[0];
  const isDefault = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Default;
  if (kind === "method" || isDefault || word.kind !== ts.SyntaxKind.ExportKeyword) return [];
  return { file, name, users, codes: MISSING_EXPORT, start: word.getStart(), end: word.end, text: "" };
}

const placeOf = ({ file, line }) => `${file}:${line}`;
const definitions = inHashOrder(compiler.definitions(), ({ file, name }) => `${file} ${name}`);
const score = { confirmed: 0, found: 0, unconfirmedAlarms: 0 };

for (let start = 0; start < definitions.length && score.confirmed < Number(values.breaks); start += BATCH) {
  const seeds = definitions.slice(start, start + BATCH).flatMap(seedOf);
  // Two seeds in one file could hide each other.
  const batch = [...new Map(seeds.map((seed) => [seed.file, seed])).values()];
  for (const { file, start, end, text } of batch) {
    const old = project.read(file);
    project.write({ [file]: old.slice(0, start) + text + old.slice(end) });
    compiler.reread(file);
  }
  const alarms = (await project.impact()).breaks;
  const files = new Set<string>([...batch.flatMap(({ users }) => users), ...alarms].map(({ file }) => file));
  const errors = [...files].filter((file) => compiler.files.includes(file)).flatMap(compiler.errorsIn);
  for (const { file, name, users, codes } of batch) {
    const broken = errors.filter(
      (error) => codes.includes(error.code) && error.text.includes(codes === MISSING_EXPORT ? name : "argument"),
    );
    const places = broken.map(placeOf).filter((place) => users.map(placeOf).includes(place));
    const isFound = alarms.some((alarm) => places.includes(placeOf(alarm)) && alarm.title.includes(name));
    score.confirmed += Number(places.length > 0);
    score.found += Number(isFound);
    if (places.length > 0 && !isFound) console.log(`missed ${file} ${name} ← ${places[0]}`);
  }
  for (const alarm of alarms.filter((one) => !errors.some((error) => placeOf(error) === placeOf(one)))) {
    console.log(`not confirmed: ${placeOf(alarm)} ${alarm.title}`);
    score.unconfirmedAlarms++;
  }
  project.git("checkout", "-q", ".");
  for (const { file } of batch) compiler.reread(file);
}
console.log(
  `Found ${score.found} of ${score.confirmed} confirmed breaks; ${score.unconfirmedAlarms} alarms not confirmed.`,
);
