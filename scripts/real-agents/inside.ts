// Usage: npx tsx scripts/real-agents/inside.ts FOLDER [HOST…]
// Installs the pinned agents into FOLDER. Each then calls the MCP server and meets the stop hook, with no network but loopback.
import { delimiter, join } from "node:path";
import bundle from "../../test/support/bundle-first.ts";
import { createSandbox } from "../../test/support/sandbox.ts";
import { completion, finds, startScriptedModel, usualReply } from "../../test/support/scripted-model.ts";
import { DRIVERS, type Driver } from "../real-gate/drivers.ts";
import { installAgents } from "./install.ts";
import { type Player, startMockModel } from "./mock-model.ts";
import { enterLoopbackNamespace } from "./namespace.ts";
import { SUBJECTS } from "./subjects.ts";
import type { Move } from "./wire-formats.ts";

const [folder, ...hosts] = process.argv.slice(2);
if (!folder) throw new Error("Name a scratch folder for the agents.");
const programs = installAgents(folder);
enterLoopbackNamespace();
await bundle();

const [FAULTY, FIXED] = ["-", "+"].map((sign) => `export const total = (a, b) => a ${sign} b;`);
const BUG = { severity: "critical", title: "Subtracts instead of adding", file: "total.js", line: 1, quote: FAULTY };
const DONE = { text: "Done." };
/** Claude Code shows its model each round twice, the second time after the hook's command. */
const SENT_BACK = /(?<!\\": )Quorum sent back the uncommitted work/g;

/** How each agent's model calls `review`, and the flags that let it. */
const REVIEW: Record<string, { move: Move; flags: string[] }> = {
  claude: { move: { tool: "mcp__quorum__review", input: {} }, flags: ["mcp__quorum__review"] },
  codex: { move: { tool: "exec", input: "text(await tools.mcp__quorum__review({}))" }, flags: [] },
  gemini: { move: { tool: "mcp_quorum_review", input: {} }, flags: [] },
};

/** Installs one part, lets the agent work on a faulty file, and removes the part. The agent's own vendor is on the panel too. */
async function play(driver: Driver, flag: string, scope: string[], player: Player) {
  const subject = SUBJECTS.find(({ reviewer }) => reviewer.split(":")[0] === driver.kind);
  const keys: unknown[] = [];
  const reviewer = await startScriptedModel((call) => (response) => {
    keys.push(response.req.headers.authorization);
    const answer = (call.text.includes(`+ ${FAULTY}`) && finds(BUG)(call)) || usualReply(call.text);
    completion({ content: JSON.stringify(answer) })(response);
  });
  const agent = await startMockModel((turn) => (turn.tools.length > 0 ? player(turn) : DONE));
  const box = createSandbox({ "README.md": "# Shop\n" });
  try {
    Object.assign(box.env, subject.env(agent.url), reviewer.env, { PATH: `${box.bin}${delimiter}${programs}` });
    box.env.QUORUM_REVIEWERS += `,${driver.kind}`;
    const home = Object.entries(subject.home?.(agent.url, box.root) ?? {});
    box.write({
      "total.js": `${FAULTY}\n`,
      ...Object.fromEntries(home.map(([name, text]) => [join(box.home, name), text])),
    });
    await box.quorum(["setup", driver.host, flag, ...scope]);
    const { code, stdout, stderr } = await box.run(driver.start[0], [
      ...driver.start.slice(1),
      ...REVIEW[driver.host].flags,
    ]);
    const last = agent.turns.findLast(({ tools }) => tools.length > 0);
    if (code !== 0) console.error(stdout.slice(-3000), stderr, last?.tools, last?.results);
    if (flag === "--mcp" && last?.results.length !== 1)
      console.error(`${last?.results.length} calls. The first: ${last?.results[0]}`);
    const removed = await box.quorum(["teardown", driver.host, ...scope]);
    return {
      code,
      keys,
      raw: last?.raw ?? "",
      result: last?.results.at(-1) ?? "",
      sentBack: last?.raw.match(SENT_BACK)?.length ?? 0,
      source: box.read("total.js").trim(),
      reviews: reviewer.calls.filter(({ stage }) => stage === "review"),
      isRemoved: removed.stdout.startsWith("Removed") && !removed.stdout.includes("still"),
    };
  } finally {
    reviewer.close();
    agent.close();
    box.remove();
  }
}

async function check(driver: Driver) {
  // Codex begins its turn while its servers are starting, so on a busy machine the first calls find no tool.
  const reviewing: Player = ({ results }) =>
    results.length >= 30 || results.some((result) => result.includes(BUG.title)) ? DONE : REVIEW[driver.host].move;
  const call = await play(driver, "--mcp", [], reviewing);
  const inProject = await play(driver, "--mcp", ["--project"], reviewing);
  const mending = await play(driver, "--on-stop", [], ({ raw, results }) =>
    raw.includes(BUG.title) && results.length === 0 ? driver.run(`echo '${FIXED}' > total.js`) : DONE,
  );
  const stubborn = await play(driver, "--on-stop", [], () => DONE);
  return {
    "is told of the skill": /quorum\/SKILL\.md|Have other models review your code/.test(call.raw),
    "calls review and gets the finding": call.result.includes(BUG.title),
    "does so with --project too": inProject.result.includes(BUG.title),
    "passes the reviewer's key on": call.keys[0] === "Bearer dummy-key",
    "is not seated to review itself": call.reviews.length > 0 && !new RegExp(`\\b${driver.kind}\\b`).test(call.result),
    "is sent back once, mends it and is let go":
      mending.code === 0 && mending.sentBack === 1 && mending.source === FIXED,
    "is let go after two rounds and one review, if it mends nothing":
      stubborn.code === 0 && stubborn.sentBack === 2 && stubborn.reviews.length === 1,
    "has both parts removed after it ran": call.isRemoved && mending.isRemoved,
  };
}

for (const driver of DRIVERS.filter(({ host }) => hosts.length === 0 || hosts.includes(host))) {
  for (const [name, isMet] of Object.entries(await check(driver))) {
    console.log(`${driver.host.padEnd(7)}${(isMet ? "ok" : "FAILED").padEnd(7)}${name}`);
    if (!isMet) process.exitCode = 1;
  }
}
