// Quorum beside Open Code Review and PR-Agent: the same real commits, the same scripted model, each tool's shortest path.
// Usage: npx tsx bench/peers/compare.ts PEERS_FOLDER REPOSITORY...
// The peers are installed into the folder if they are missing, and run in a network namespace that has only loopback.
import { delimiter, join, resolve } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { enterLoopbackNamespace } from "../../scripts/real-agents/namespace.ts";
import { sum } from "../../src/base/collections.ts";
import { SOURCE_FILE, TEST_FILE } from "../../src/base/files/file-kinds.ts";
import bundleFirst from "../../test/support/bundle-first.ts";
import type { Sandbox } from "../../test/support/sandbox.ts";
import { type Call, startScriptedModel } from "../../test/support/scripted-model.ts";
import { changedFiles, openHistory } from "../support/history.ts";
import { measure, roundsOf } from "../support/measure.ts";
import { installPeers, toolsFor } from "./tools.ts";

const DELAY_MS = 2000;
/** Small, medium and large, in changed lines. */
const SIZES = [
  [50, 149],
  [150, 349],
  [350, 600],
];

const [peers, ...repositories] = process.argv.slice(2);
if (repositories.length === 0) throw new Error("Usage: compare.ts PEERS_FOLDER REPOSITORY...");
installPeers(resolve(peers));
enterLoopbackNamespace();
await bundleFirst();

const tokensOf = ({ text, body }: Call) =>
  countTokens(text + JSON.stringify([body.tools, body.response_format]), { disallowedSpecial: new Set() });

/** A file was left out if its longest changed line is in no prompt. */
function leftOut(box: Sandbox, calls: Call[]) {
  return changedFiles(box, "HEAD").flatMap(({ path }) => {
    const lines = box.git("diff", "-U0", "HEAD^", "HEAD", "--", path).match(/(?<=^[+-])(?![+-]{2} ).+/gm) ?? [];
    const longest = lines.map((line) => line.trim()).sort((a, b) => b.length - a.length)[0];
    return longest && calls.some((call) => call.text.includes(longest)) ? [] : path;
  });
}

const model = await startScriptedModel(undefined, DELAY_MS);
const rows = [];
for (const repository of repositories) {
  const { box, commits } = openHistory(repository, 300);
  box.env.PATH = [join(resolve(peers), "git/bin"), box.env.PATH].join(delimiter);
  const linesOf = (sha: string) => sum(changedFiles(box, sha).map((file) => file.lines));
  // Open Code Review reads neither tests nor prose, so a commit of those alone would compare a review with none.
  const touchesCode = (sha: string) =>
    changedFiles(box, sha).some(({ path }) => SOURCE_FILE.test(path) && !TEST_FILE.test(path));
  const chosen = SIZES.flatMap(
    ([least, most]) => commits.find((sha) => linesOf(sha) >= least && linesOf(sha) <= most && touchesCode(sha)) ?? [],
  );
  for (const sha of chosen) {
    box.git("checkout", "-qf", sha);
    for (const { name, command, env, answer } of toolsFor(resolve(peers), model.url, box)) {
      model.script = answer;
      const { code, stdout, stderr, ms, peakMb } = await measure(box, command, { env });
      if (code !== 0) throw new Error(`${name} failed on ${sha}:\n${stdout}${stderr}`);
      const calls = model.calls.splice(0);
      rows.push({
        commit: sha.slice(0, 7),
        lines: linesOf(sha),
        tool: name,
        seconds: Number((ms / 1000).toFixed(2)),
        rounds: roundsOf(
          calls.map((call) => call.at),
          DELAY_MS,
        ),
        calls: calls.length,
        tokens: sum(calls.map(tokensOf)),
        peakMb: Math.round(peakMb),
        leftOut: leftOut(box, calls).join(" "),
      });
    }
  }
  box.remove();
}
model.close();

console.table(rows);
const totals = [...new Set(rows.map((row) => row.tool))].map((tool) => {
  const own = rows.filter((row) => row.tool === tool);
  const total = (field: string) => [field, Number(sum(own.map((row) => row[field])).toFixed(1))];
  return {
    tool,
    ...Object.fromEntries(["seconds", "rounds", "calls", "tokens"].map(total)),
    peakMb: Math.max(...own.map((row) => row.peakMb)),
  };
});
console.table(totals);
const [ours, ...others] = totals;
for (const { tool, tokens, seconds } of others) {
  console.log(
    `Against ${tool}: ${(ours.tokens / tokens).toFixed(2)} of the tokens, ${(ours.seconds / seconds).toFixed(2)} of the time.`,
  );
}
