// For languages without a reference here: changes functions whose names are declared once in the project, so that
// nearly every line that calls the name is a caller, and shows which of those lines the call graph leaves out.
import { inHashOrder, insertAll, openProject, printScore, usage } from "./project.ts";

/** A function at the top of a module or of a component's script. */
const IN_SCRIPT = /^(?:export |\t| {2})?(?:async )?(?:function (\w+)\(.*|const (\w+) = (?:async )?\(.*=>) \{$/gm;
/** The first line of a function, with its name. */
const DECLARATIONS = {
  go: /^func (?:\(.*?\) )?(\w+)[([].*\{$/gm,
  rs: /^ *(?:pub\S* )?fn (\w+).*\{$/gm,
  java: /^ *(?:(?:public|private|protected|static|final) )+[\w<>[\], ?.]+ (\w+)\(.*\{$/gm,
  kt: /^ *(?:\w+ )*fun (?:\S+\.)?(\w+)\(.*\{$/gm,
  cs: /^ *(?:(?:public|private|internal|static) )+[\w<>[\],?.]+ (\w+)\(.*\)\s*\{/gm,
  rb: /^ *def (?:self\.)?(\w+[?!]?)(?:\(.*\))?$/gm,
  php: /^ *(?:\w+ )*function (\w+)\(.*\).*\s*\{$/gm,
  vue: IN_SCRIPT,
  svelte: IN_SCRIPT,
  astro: IN_SCRIPT,
};
const SAMPLE = 40;

const [repository, extension, details] = process.argv.slice(2);
if (!repository || !(extension in DECLARATIONS))
  usage(`unique-names.ts REPOSITORY ${Object.keys(DECLARATIONS).join("|")} [--details]`);

const project = openProject(repository);
// For components, the functions may also be in modules. Only the uses in components are scored, handlers among them.
const isComponent = DECLARATIONS[extension] === IN_SCRIPT;
const isScored = (place: string) => place.includes(`.${extension}:`);
const files = project
  .git("ls-files", "-z", `*.${extension}`, ...(isComponent ? ["*.ts", "*.js"] : []))
  .split("\0")
  .filter(Boolean);
const texts = files.map((file) => ({ file, text: project.read(file) }));
const declared = texts.flatMap(({ file, text }) =>
  [...text.matchAll(DECLARATIONS[extension])]
    .filter(([head]) => !isComponent || file.endsWith(extension) || !/^\s/.test(head))
    .map(({ 0: head, 1: first, 2: name = first, index }) => ({
      file,
      name,
      at: index + head.length,
    })),
);
const linesWith = (name: string) =>
  texts
    .filter(({ text }) => text.includes(name))
    .flatMap(({ file, text }) => text.split("\n").map((line, index) => ({ line, place: `${file}:${index + 1}` })))
    .filter(({ line }) => line.includes(name) && !/^\s*(\/\/|#|\/?\*)/.test(line));
const declares = (name: string) => {
  const word = name.replace("?", "[?]");
  const typed = `^\\s*(?!return |new |await |throw |else |yield )([\\w<>[\\],?.]+ )+${word}(<.*>)?\\(`;
  return new RegExp(
    /java|cs/.test(extension)
      ? typed
      : `\\b(fn|fun|func|def|function${isComponent ? "|const" : ""}) (\\(.*?\\) |<.*> )?(\\S+\\.)?${word}(?![\\w?!])`,
  );
};
const isUnique = ({ name }) => linesWith(name).filter(({ line }) => declares(name).test(line)).length === 1;
const useInComponent = (name: string) => `^(?!\\s*(import\\b|${name},?$)).*(?<![\\w/-])${name}(?![\\w-])`;
const callersOf = (name: string) => {
  const word = name.replace("?", "[?]");
  const inCode = extension === "rb" ? `(?<![\\w:@"'/])${word}(?![\\w:?!"'])` : `\\b${word}\\(`;
  const call = new RegExp(isComponent ? useInComponent(name) : inCode);
  return linesWith(name).filter(({ line, place }) => isScored(place) && call.test(line) && !declares(name).test(line));
};
const ordered = inHashOrder(
  declared.filter(({ file, name }) => name.length > 9 && !/test|spec|mock/i.test(file)),
  ({ name }) => name,
);
const picked = ordered
  .filter(({ name }) => !isComponent || callersOf(name).length > 0)
  .slice(0, SAMPLE * 3)
  .filter(isUnique)
  .slice(0, SAMPLE);
insertAll(
  project,
  picked.map(({ file, at }) => ({ file, at, text: extension === "rb" ? "; probe()" : " probe();" })),
);
const impact = await project.impact();

const truth = picked.flatMap(({ name }) => callersOf(name).map(({ place }) => `${name} ← ${place}`));
const found = impact.symbols
  .flatMap(({ name, callers }) => callers.map(({ file, line }) => `${name} ← ${file}:${line}`))
  .filter((site) => !isComponent || isScored(site));
printScore(
  `${picked.length} functions in ${files.length} files, against lines that call the name`,
  new Set(truth),
  new Set(found),
  Boolean(details),
);
console.log(
  `${impact.symbols.length} changed definitions, ${impact.unanalysed.length} files not fully analysed, ${impact.cpuMs} ms of processor, ${impact.megabytes} MB`,
);
if (details) for (const { file, reason } of impact.unanalysed) console.log(`  ${file}: ${reason}`);
