// What the gate costs an agent: on commands that are no commit, against bare Node, and on a commit.
// Usage: npx tsx bench/hook.ts [RUNS]
import { spawnSync } from "node:child_process";
import bundleFirst from "../test/support/bundle-first.ts";
import { createSandbox } from "../test/support/sandbox.ts";
import { median, QUORUM } from "./support/measure.ts";

const runs = Number(process.argv[2] ?? 60);
const HOOK = [...QUORUM, "hook", "claude", "--setup=v1:600s:file"];
const NO_COMMITS = [
  "ls -la",
  "npm test 2>&1 | tail -20",
  "git status && git diff --stat",
  "git log --grep commit",
  'echo "git commit"',
  "git commit --dry-run",
  "cat > notes.md <<'EOF'\nThen run git commit.\nEOF",
  "gh pr create --body 'Run git commit first'",
  `gh pr create --body "$(cat <<'EOF'\nRun \`git commit\` first.\nEOF\n)"`,
  // Only the shell parser can tell.
  "bash -c 'echo git commit'",
];

await bundleFirst();
const box = createSandbox({ "a.ts": "export const a = 1;\n" });
box.write({ "a.ts": "export const a = 2;\n" });
box.env.QUORUM_REVIEWERS = "checks";

let session = 0;
function time([program, ...args]: string[], command: string) {
  const input = JSON.stringify({
    session_id: `${session++}`,
    cwd: box.root,
    tool_name: "Bash",
    tool_input: { command },
  });
  const startedAt = performance.now();
  const { status, stderr } = spawnSync(program, args, { input, cwd: box.root, env: box.env });
  if (status !== 0) throw new Error(`${args.join(" ")} ended with ${status}: ${stderr}`);
  return performance.now() - startedAt;
}

/** Node's permission model refuses every child process, so a hook that starts one cannot stay silent under it. */
function startsNoProcess(command: string) {
  const permission = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  const input = JSON.stringify({ tool_input: { command } });
  const flags = [permission, "--allow-fs-read=*", "--allow-fs-write=*", "--no-warnings"];
  const { status, stdout } = spawnSync(HOOK[0], [...flags, ...HOOK.slice(1)], { input, cwd: box.root, env: box.env });
  return status === 0 && stdout.length === 0;
}

console.log("| Command | Hook | Bare Node | Ratio | Starts a process |\n|---|---|---|---|---|");
for (const command of [...NO_COMMITS, "git add -A && git commit -m Change"]) {
  // In turns, so that a busy moment slows both alike.
  const pairs = Array.from({ length: runs }, () => [time(HOOK, command), time([process.execPath, "-e", "0"], command)]);
  const [hook, bare] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  const cells = [
    `${hook.toFixed(1)} ms`,
    `${bare.toFixed(1)} ms`,
    (hook / bare).toFixed(2),
    startsNoProcess(command) ? "no" : "yes",
  ];
  console.log(`| \`${command.split("\n")[0].replace("|", "\\|")}\` | ${cells.join(" | ")} |`);
}
box.remove();
