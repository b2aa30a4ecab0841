import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const ROOT = resolve(import.meta.dirname, "..");
const BIOME = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");

/** From the top down. */
const LAYERS = "doors flows review reviewers code hosts render settings git finding base".split(" ");
const ENGINE = ["review", "reviewers", "code"];

const isAllowed = (from, to) =>
  LAYERS.indexOf(from) <= LAYERS.indexOf(to) && !(ENGINE.includes(from) && ["hosts", "render"].includes(to));

const FORMS = {
  value: (path) => `import { a } from "${path}";`,
  type: (path) => `import type { A } from "${path}";`,
  dynamic: (path) => `await import("${path}");`,
  export: (path) => `export { a } from "${path}";`,
};

test("every folder of src/ is a layer that the lint knows", () => {
  expect(readdirSync(join(ROOT, "src")).sort()).toEqual([...LAYERS, "index.ts"].sort());
});

test("the lint fails on each import that runs upwards, and on no other", () => {
  const copy = mkdtempSync(join(tmpdir(), "quorum-layers-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  for (const name of ["biome.json", "biome.layers.jsonc"]) copyFileSync(join(ROOT, name), join(copy, name));
  const imports = LAYERS.flatMap((from) =>
    [...LAYERS, "index"].flatMap((to) =>
      Object.entries(FORMS).map(([form, write]) => ({ from, to, write, file: `src/${from}/inner/${to}-${form}.ts` })),
    ),
  );
  for (const { to, write, file } of imports) {
    mkdirSync(dirname(join(copy, file)), { recursive: true });
    writeFileSync(join(copy, file), write(to === "index" ? "../../index.ts" : `../../${to}/a.ts`));
  }
  const wrong = imports.filter(({ from, to }) => !isAllowed(from, to)).map(({ file }) => file);

  const flags = ["--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none"];
  const { status, stdout } = spawnSync(process.execPath, [BIOME, "lint", ...flags], { cwd: copy, encoding: "utf8" });

  const refused = [...stdout.matchAll(/^::error title=lint\/style\/noRestrictedImports,file=[^,]*(src[\\/][^,]+)/gm)];
  expect(refused.map(([, file = ""]) => file.replaceAll("\\", "/")).sort()).toEqual(wrong.sort());
  expect(status).toBe(1);
});
