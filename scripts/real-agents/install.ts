import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { AGENTS } from "../../src/reviewers/agents/agents.ts";

const PACKAGES = Object.values(AGENTS).flatMap(({ install }) => ("npm" in install ? [install] : []));

function isInstalled(folder: string, { npm, version }: (typeof PACKAGES)[number]) {
  const manifest = join(folder, "node_modules", npm, "package.json");
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version === version;
}

/** Installs the pinned agents into `folder`, unless they are there. Returns the folder of their programs. */
export function installAgents(folder: string): string {
  const missing = PACKAGES.filter((pinned) => !isInstalled(folder, pinned));
  if (missing.length > 0) {
    mkdirSync(join(folder, "home"), { recursive: true });
    if (!existsSync(join(folder, "package.json"))) writeFileSync(join(folder, "package.json"), '{"private":true}');
    const names = missing.map(({ npm, version }) => `${npm}@${version}`);
    execFileSync("npm", ["install", "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund", ...names], {
      cwd: folder,
      stdio: "inherit",
    });
    // Their own set-up steps write into the home folder, so they get another.
    const env = { PATH: process.env.PATH, HOME: resolve(folder, "home") };
    for (const { npm } of missing) {
      const cwd = join(folder, "node_modules", npm);
      const step = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8")).scripts?.postinstall;
      if (step) execFileSync("unshare", ["--map-root-user", "--net", "sh", "-c", step], { cwd, env, stdio: "inherit" });
    }
  }
  return resolve(folder, "node_modules", ".bin");
}
