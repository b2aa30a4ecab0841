import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "rolldown";
import { viteDynamicImportVarsPlugin, viteImportGlobPlugin } from "rolldown/experimental";
import { copyGrammars } from "./copy-grammars.ts";
import { licenceNotices } from "./licence-notices.ts";

export const ROOT = resolve(import.meta.dirname, "..");

/**
 * Left alone, the bundler cuts what every review loads into some fifty files, and Node pays for each. A chunk here holds
 * the named modules and all that they import, less what an earlier chunk holds. So an early chunk loads no later one.
 */
const CHUNKS = {
  git: ["git/read-tree", "git/repository", "git/vendored", "code/wasm-optimiser"],
  languages: ["code/languages/languages"],
  commands: [
    "doors/cli/terminal/lines",
    "render/verdict",
    "render/terminal/paths",
    "settings/settings-file",
    "flows/local/store/last-review",
    "flows/local/store/dismissals",
    "flows/gate/install/stamp",
    "git/change/code-after",
  ],
  request: ["flows/local/request"],
  engine: ["review/review"],
};

function pathOf(module: string): string {
  const path = join(ROOT, "src", `${module}.ts`);
  if (existsSync(path)) return path;
  throw new Error(`CHUNKS names ${path}, which does not exist. Mend the list in scripts/bundle-code.ts.`);
}

const chunkGroups = Object.entries(CHUNKS).map(([name, modules], index, all) => {
  const paths = modules.map(pathOf);
  return { name, test: (id: string) => paths.includes(resolve(id)), priority: all.length - index };
});

export async function bundleCode(dir: string): Promise<void> {
  rmSync(dir, { recursive: true, force: true });
  const { output } = await build({
    cwd: ROOT,
    platform: "node",
    input: {
      index: "src/index.ts",
      cli: "src/doors/cli/main.ts",
      action: "src/doors/ci/main.ts",
      "impact-thread": "src/code/thread-main.ts",
    },
    // These turn the import by a provider's name into one chunk for each dialect.
    plugins: [viteDynamicImportVarsPlugin({ include: [/load-dialect\.ts$/] }), viteImportGlobPlugin({ root: ROOT })],
    // Tree-sitter has an `eval` for grammars with inline scripts; ours have none.
    checks: { eval: false },
    moduleTypes: { ".md": "text", ".scm": "text" },
    resolve: {
      alias: {
        "jsonc-parser": "jsonc-parser/lib/esm/main.js",
        "@secretlint/profiler": join(ROOT, "src/base/secrets/no-profiler.ts"),
      },
    },
    transform: { target: "node20.19", define: { __filename: "import.meta.filename" } },
    // Names without a hash keep an unchanged chunk unchanged in git.
    output: {
      dir,
      format: "esm",
      minify: true,
      chunkFileNames: "chunks/[name].js",
      codeSplitting: { groups: chunkGroups },
    },
  });
  await build({
    cwd: ROOT,
    platform: "node",
    input: "src/doors/cli/bin.ts",
    external: ["./main.ts"],
    makeAbsoluteExternalsRelative: false,
    output: { file: join(dir, "quorum.cjs"), format: "cjs", minify: true, paths: { "./main.ts": "./cli.js" } },
  });
  const grammars = await copyGrammars(dir);
  const modules = output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
  writeFileSync(join(dir, "LICENSES.txt"), licenceNotices([...modules, ...grammars]));
}
