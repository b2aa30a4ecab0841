import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createSandbox } from "../test/support/sandbox.ts";
import { bundleCode, ROOT } from "./bundle-code.ts";
import { reviewCommits } from "./real-model/review-commits.ts";
import { startRealModel } from "./real-model/start.ts";

const USAGE = `Runs Quorum with a real, very small model on llama-server. The first run installs both, and needs micromamba.

  npx tsx scripts/real-model.ts --repository PATH [--commits 5] [-- FLAGS]   reviews its latest small commits
  npx tsx scripts/real-model.ts -- ARGUMENTS                                 runs \`quorum ARGUMENTS\` here

  --folder DIR   where the programs and the model are kept (.scratch/real-model)
  --threads N    for the model (1)`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repository: { type: "string" },
    commits: { type: "string", default: "5" },
    folder: { type: "string", default: join(ROOT, ".scratch", "real-model") },
    threads: { type: "string", default: "1" },
  },
});
if (!values.repository && positionals.length === 0) {
  console.error(USAGE);
  process.exit(2);
}

const folder = resolve(values.folder);
// A bundle of its own, since a run is long and the tests replace theirs.
const bundle = join(folder, "dist");
await bundleCode(bundle);
cpSync(join(ROOT, "starter-set"), join(folder, "starter-set"), { recursive: true });
const model = await startRealModel(folder, Number(values.threads));
const box = createSandbox(undefined, bundle);
Object.assign(box.env, model.env);
try {
  if (values.repository) {
    const isHonest = await reviewCommits(
      box,
      model.url,
      resolve(values.repository),
      Number(values.commits),
      positionals,
    );
    process.exitCode = isHonest ? 0 : 1;
  } else {
    const command = [join(bundle, "quorum.cjs"), ...positionals];
    process.exitCode = spawnSync(process.execPath, command, { env: box.env, stdio: "inherit" }).status ?? 1;
  }
} finally {
  box.remove();
  await model.stop();
}
