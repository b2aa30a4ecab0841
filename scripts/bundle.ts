// Bundles the command, the action and the library, with their types, into dist/.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleCode, ROOT } from "./bundle-code.ts";

const dist = join(ROOT, "dist");
await bundleCode(dist);

const allTypes = join(ROOT, ".scratch", "types");
rmSync(allTypes, { recursive: true, force: true });
const tsc = join(dirname(fileURLToPath(import.meta.resolve("typescript/package.json"))), "bin", "tsc");
execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json", "--outDir", allTypes], {
  cwd: ROOT,
  stdio: "inherit",
});

// The compiler spells out the types that it infers from the schemas, but drops the comments on their fields.
const schema = readFileSync(join(ROOT, "src/finding/schema.ts"), "utf8");
const schemaTypes = join(allTypes, "finding/schema.d.ts");
let commented = readFileSync(schemaTypes, "utf8");
for (const [, comment, field] of schema.matchAll(/^ {2}(\/\*\*(?:[^*]|\*(?!\/))*\*\/)\n {2}(\w+):/gm)) {
  // `file` and `line` are also fields of the places in `alsoAt`, which these comments are not about.
  const indent = commented.includes(`\n    ${field}`) ? " {4}" : " +";
  commented = commented.replace(
    new RegExp(`^(${indent})${field}\\??:`, "gm"),
    (line, at) => `${at}${comment}\n${line}`,
  );
}
writeFileSync(schemaTypes, commented);

// Only the declarations that the library's entry reaches are published.
const reached = new Set([join(allTypes, "index.d.ts")]);
for (const file of reached) {
  const text = readFileSync(file, "utf8").replace(/"(\.[^"]+)\.ts"/g, (_, path) => {
    reached.add(resolve(dirname(file), `${path}.d.ts`));
    return `"${path}.js"`;
  });
  const [, dependency] = /(?:from |import\()"((?!node:)[^."][^"]*)"/.exec(text) ?? [];
  if (dependency) throw new Error(`${file} needs the types of ${dependency}, which users do not install.`);
  const target = file.replace(allTypes, join(dist, "types"));
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, text);
}
chmodSync(join(dist, "quorum.cjs"), 0o755);
console.log(`Bundled ${readdirSync(dist, { recursive: true }).length} files into dist/.`);
