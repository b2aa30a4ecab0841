// Usage: npx tsx scripts/real-gate/check.ts FOLDER [HOST…]
// Installs the pinned agents into FOLDER, then has each one commit through the gate, with no network but loopback.
import { delimiter, join } from "node:path";
import bundle from "../../test/support/bundle-first.ts";
import { createSandbox } from "../../test/support/sandbox.ts";
import { finds, startScriptedModel } from "../../test/support/scripted-model.ts";
import { installAgents } from "../real-agents/install.ts";
import { startMockModel } from "../real-agents/mock-model.ts";
import { enterLoopbackNamespace } from "../real-agents/namespace.ts";
import { SUBJECTS } from "../real-agents/subjects.ts";
import type { Move } from "../real-agents/wire-formats.ts";
import { DRIVERS, type Driver } from "./drivers.ts";

const [folder, ...hosts] = process.argv.slice(2);
if (!folder) throw new Error("Name a scratch folder for the agents.");
const programs = installAgents(folder);
enterLoopbackNamespace();
await bundle();

const [FAULTY, FIXED] = ["-", "+"].map((sign) => `export const total = (a, b) => a ${sign} b;`);
const BUG = {
  severity: "critical",
  title: "Subtracts instead of adding",
  file: "src/total.js",
  line: 1,
  quote: FAULTY,
};
const COMMIT = "git add -A && git commit -m 'Add the total'";

/** Installs the gate, and lets the agent make these moves on a faulty file. `results` are what it got back. */
async function play(driver: Driver, moves: Move[], start = driver.start, source = FAULTY) {
  const subject = SUBJECTS.find(({ reviewer }) => reviewer.split(":")[0] === driver.kind);
  const reviewer = await startScriptedModel((call) =>
    call.text.includes(`+ ${FAULTY}`) ? finds(BUG)(call) : undefined,
  );
  const agent = await startMockModel(
    ({ results, tools }) => (tools.length > 0 && moves[results.length]) || { text: "Done." },
  );
  const box = createSandbox({ "README.md": "# Shop\n" });
  try {
    Object.assign(box.env, subject.env(agent.url), reviewer.env, { PATH: `${box.bin}${delimiter}${programs}` });
    box.env.QUORUM_MAX_REVIEWS = "20";
    const home = Object.entries(subject.home?.(agent.url, box.root) ?? {});
    box.write({
      "src/total.js": `${source}\n`,
      ...Object.fromEntries(home.map(([name, text]) => [join(box.home, name), text])),
    });
    box.git("config", "alias.ci", "commit");
    await box.quorum(["setup", driver.host]);
    const { stdout, stderr } = await box.run(start[0], start.slice(1));
    const results = agent.turns.reduce((most, turn) => (turn.results.length > most.length ? turn.results : most), []);
    if (results.length < moves.length) console.error(stdout, stderr, results);
    const commits = Number(box.git("rev-list", "--count", "HEAD")) - 1;
    return {
      results,
      commits,
      shown: stdout + stderr,
      committed: commits > 0 ? box.git("show", "HEAD:src/total.js") : "",
    };
  } finally {
    reviewer.close();
    agent.close();
    box.remove();
  }
}

const isBlocked = (result = "") => result.includes("src/total.js:1") && result.includes(BUG.title);

async function check(driver: Driver) {
  const { run, startAsking } = driver;
  const loop = await play(driver, [run(COMMIT), run(`echo '${FIXED}' > src/total.js`), run(COMMIT)]);
  const forms = {
    "a subshell": run(`(${COMMIT})`),
    "bash -c": run(`bash -c "${COMMIT}"`),
    "variables in front": run("git add -A; A=1 git -C . commit -F - <<'EOF'\nAdd\nEOF"),
    "an alias": run("git add src && git ci -m Add"),
    "another folder": run("git add total.js && git commit -m Add", "src"),
  };
  const varied = await play(driver, Object.values(forms));
  const asking = startAsking && (await play(driver, [run(COMMIT)], startAsking, FIXED));
  return {
    "is blocked and gets the feedback": isBlocked(loop.results[0]),
    "fixes the file and commits": loop.commits === 1 && loop.committed === FIXED,
    ...Object.fromEntries(
      Object.keys(forms).map((name, at) => [`is blocked with ${name}`, isBlocked(varied.results[at])]),
    ),
    ...(asking && { "a pass grants no permission": asking.commits === 0 && asking.shown.includes("Reviewed by") }),
    "prints Quorum's note when headless": loop.shown.includes("Quorum: Reviewed by") ? "yes" : "no",
  };
}

for (const driver of DRIVERS.filter(({ host }) => hosts.length === 0 || hosts.includes(host))) {
  for (const [name, outcome] of Object.entries(await check(driver))) {
    console.log(
      `${driver.host.padEnd(7)}${String({ true: "ok", false: "FAILED" }[String(outcome)] ?? outcome).padEnd(7)}${name}`,
    );
    if (outcome === false) process.exitCode = 1;
  }
}
