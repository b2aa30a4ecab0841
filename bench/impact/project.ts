import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createSandbox } from "../../test/support/sandbox.ts";

const BUNDLE = resolve(import.meta.dirname, "../../.scratch/impact-bench");
const CHECKED_OUT = "ts tsx mts js jsx mjs cjs json py go java kt rs cs rb php vue svelte astro".split(" ");
const REPORT_USAGE = `process.on("exit", () => require("fs").writeFileSync(process.env.USAGE, JSON.stringify(process.resourceUsage())));`;

/** A sandbox that runs a fresh bundle, and holds a clone of `repository` if one is given. */
export function openProject(repository?: string, revision = "HEAD") {
  // A child's peak memory starts from what its parent holds, so the bundler must not run in this process.
  const bundler = JSON.stringify(new URL("../../scripts/bundle-code.ts", import.meta.url));
  const bundle = `import(${bundler}).then(({ bundleCode }) => bundleCode(process.argv[1]))`;
  execFileSync(process.execPath, [...process.execArgv, "--eval", bundle, BUNDLE]);
  const box = createSandbox(undefined, BUNDLE);
  process.on("exit", box.remove);
  if (repository) {
    const ask = (...args: string[]) =>
      box.git("-C", resolve(repository), "rev-parse", "--path-format=absolute", ...args);
    box.write({ ".git/objects/info/alternates": ask("--git-path", "objects") });
    // Only code is checked out, so that a partial clone without its large files will do.
    box.git("sparse-checkout", "set", "--no-cone", ...CHECKED_OUT.map((ending) => `*.${ending}`));
    box.git("reset", "-q", "--hard", ask(revision));
  }
  const [preload, usageFile] = [join(box.folder, "usage.cjs"), join(box.folder, "usage.json")];
  writeFileSync(preload, REPORT_USAGE);

  /** Runs `quorum impact`. Its processor time leaves out that of git, and varies less on a busy machine. */
  async function impact(...args: string[]) {
    const start = performance.now();
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(preload)}`, USAGE: usageFile };
    const { report } = await box.report(["impact", ...args], { env });
    const ms = Math.round(performance.now() - start);
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(usageFile, "utf8"));
    return {
      ...report,
      ms,
      cpuMs: Math.round((userCPUTime + systemCPUTime) / 1000),
      megabytes: Math.round(maxRSS / 1024),
    };
  }
  return { ...box, impact };
}

export type Project = ReturnType<typeof openProject>;

/** An order that nobody chose, and that is the same in every run. */
export function inHashOrder<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const hashed = items.map((item) => ({ item, hash: createHash("sha256").update(keyOf(item)).digest("hex") }));
  return hashed.sort((a, b) => a.hash.localeCompare(b.hash)).map(({ item }) => item);
}

export type Insertion = { file: string; at: number; text: string };

export function insertAll(project: Project, insertions: readonly Insertion[]) {
  for (const { file, at, text } of insertions.toSorted((a, b) => b.at - a.at)) {
    const old = project.read(file);
    project.write({ [file]: old.slice(0, at) + text + old.slice(at) });
  }
}

/** Prints recall and precision, and with `details` each difference. Both sets hold `definition ← file:line`. */
export function printScore(label: string, truth: ReadonlySet<string>, found: ReadonlySet<string>, details?: boolean) {
  const missed = [...truth].filter((site) => !found.has(site));
  const extra = [...found].filter((site) => !truth.has(site));
  const right = truth.size - missed.length;
  const share = (of: number) => `${right}/${of} (${((100 * right) / of).toFixed(1)}%)`;
  console.log(`${label}: recall ${share(truth.size)}, precision ${share(found.size)}`);
  if (details)
    console.log([...missed.map((site) => `  missed ${site}`), ...extra.map((site) => `  extra ${site}`)].join("\n"));
}

export function usage(line: string): never {
  console.error(`Usage: npx tsx bench/impact/${line}`);
  process.exit(2);
}
