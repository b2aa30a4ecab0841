// Wall time and peak memory of `quorum merge`, start-up included: npx tsx bench/merge-speed.ts
import { join } from "node:path";
import bundle from "../test/support/bundle-first.ts";
import { createSandbox } from "../test/support/sandbox.ts";

const SIZES = [2_000, 20_000];
const REVIEWERS = 8;
const RUNS = 3;

function seeded(seed: number): () => number {
  let state = seed + 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Made-up words, a few of them common and most of them rare, as in real text. */
function words(random: () => number, count: number): string[] {
  const spell = (rank: number) => `w${[...String(rank)].map((digit) => "bcdfghjklm"[Number(digit)]).join("o")}`;
  return Array.from({ length: count }, () => spell(Math.floor(20_000 ** random())));
}

/** Every reviewer tells each problem, partly in words of its own. */
function account(problem: number, reviewer: number) {
  const own = seeded(problem * 7919 + reviewer * 104_729);
  const text = words(seeded(problem * 2_654_435), 48).map((word) => (own() < 0.25 ? words(own, 1)[0] : word));
  return { title: text.slice(0, 8).join(" "), description: text.slice(8).join(" ") };
}

const SHAPES: Record<string, (problem: number, reviewer: number) => object> = {
  "in many files": (problem, reviewer) => ({
    ...account(problem, reviewer),
    file: `f${problem % 50}.ts`,
    line: problem + 1,
  }),
  "without a file": account,
  "on one line": (problem, reviewer) => ({ ...account(problem, reviewer), file: "a.ts", line: 1 }),
  "all the same": () => ({ ...account(0, 0), file: "a.ts", line: 1 }),
};

await bundle();
const box = createSandbox();
try {
  box.write({ "peak.cjs": 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS));' });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(box.root, "peak.cjs"))}` };
  for (const [shape, findingOf] of Object.entries(SHAPES)) {
    for (const size of SIZES) {
      const files = Array.from({ length: REVIEWERS }, (_, reviewer) => {
        const findings = Array.from({ length: size / REVIEWERS }, (_, problem) => findingOf(problem, reviewer));
        box.write({ [`r${reviewer}.json`]: JSON.stringify({ findings }) });
        return `r${reviewer}.json`;
      });
      const runs = [];
      for (let run = 0; run < RUNS; run++) {
        const start = performance.now();
        const result = await box.quorum(["merge", ...files, "--format", "json"], { env });
        if (result.code !== 0) throw new Error(result.stderr);
        runs.push({ ...result, seconds: (performance.now() - start) / 1000 });
      }
      const { seconds, stdout, stderr } = runs.sort((a, b) => a.seconds - b.seconds)[(RUNS - 1) / 2];
      const megabytes = Math.round(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024);
      const merged = JSON.parse(stdout).findings.length;
      console.log(`${size} findings ${shape}: ${seconds.toFixed(2)} s, ${megabytes} MB, merged into ${merged}`);
    }
  }
} finally {
  box.remove();
}
