import fc from "fast-check";
import { expect, test } from "vitest";
import { reachesCommit, withForesight } from "../../../src/flows/gate/hook/foresee.ts";
import { needsAttention } from "../../../src/flows/gate/hook/may-commit.ts";
import { fromPowerShell } from "../../../src/flows/gate/shell/powershell.ts";
import { BUG, faultyWork } from "./agent.ts";
import { foresee, workInProgress } from "./work-in-progress.ts";

const foreseePowerShell = (box, script: string) =>
  withForesight({ ...fromPowerShell(script), cwd: box.root, env: box.env }, async (foresight) => foresight);
const inputFor = (command: string) => JSON.stringify({ tool_name: "PowerShell", tool_input: { command } });
const isSeen = async (command: string) =>
  needsAttention(Buffer.from(inputFor(command))) &&
  (await reachesCommit({ ...fromPowerShell(command), cwd: ".", env: {} }));

test("the PowerShell tool's commit is reviewed, or asked for in a command of its own", async () => {
  const { box } = await faultyWork();
  const call = async (command: string) => (await box.quorum(["hook", "claude"], { input: inputFor(command) })).stdout;
  expect(await call('git add -A; git commit -m "Add the total"')).toContain(BUG.title);
  expect(await call("foreach ($f in ls) { git add $f; git commit -m $f }")).toContain("command of its own");
  expect(await call('Write-Host "git commit $x"; git -C $dir status')).toBe("");
});

test("plain forms commit what their bash twins do", async () => {
  const box = workInProgress();
  const [{ tree }] = (await foresee(box, "git add src && git commit -m x")).commits;
  const messages = {
    "git add src; git commit -m 'It''s done'": "It's done",
    'git add src && git commit -m "Say ""hi""`nin C:\\shop\\" 2>&1 | Out-Null': 'Say "hi"\nin C:\\shop\\',
    "git add src; if ($?) { git commit -m @'\r\nIt's $5; git reset\r\n'@\r\n}": "It's $5; git reset",
    "Set-Location src # it's here\r\n& 'C:\\Program Files\\Git\\cmd\\git.exe' add . 2>$null\r\nGit commit `\r\n -m done":
      "done",
    "$env:GIT_EDITOR = 'true'; Write-Host 'Go'; git add src; git commit -m \"On $day\"": "On …",
  };
  for (const [script, message] of Object.entries(messages)) {
    expect(await isSeen(script), script).toBe(true);
    expect(await foreseePowerShell(box, script), script).toMatchObject({
      commits: [{ tree, message }],
      doubt: undefined,
    });
  }
});

test("any other form is in doubt", async () => {
  const box = workInProgress();
  const scripts = [
    "if (Test-Path a) { git reset } else { git commit -m x }",
    "git -C (Get-Location) commit -m x",
    "$out = git commit -m x",
    "$env:GIT_DIR = $other; git commit -m x",
    "& $git commit -m x",
    "Invoke-Expression 'git commit -m x'",
    "Start-Process git -ArgumentList 'commit -m x'",
    "Start-Process git -ArgumentList 'commit','-m','x'",
    "Set-Content new.ts x; git add -A; git commit -m x",
    "echo x > new.ts; git add -A; git commit -m x",
    "git add @files; git commit -m x",
    "git commit -m 'never closed",
  ];
  for (const script of scripts) {
    expect.soft(await isSeen(script), script).toBe(true);
    expect.soft((await foreseePowerShell(box, script)).doubt, script).toBeDefined();
  }
});

test("a commit is seen after any text in quotes, and never inside it", async () => {
  const text = fc.array(fc.constantFrom(..."a \\'\"`;#({}\n", "git commit")).map((pieces) => pieces.join(""));
  const quoted = fc.oneof(
    text.map((inner) => `'${inner.replaceAll("'", "''")}'`),
    text.map((inner) => `"${inner.replace(/["`]/g, "`$&")}"`),
  );
  await fc.assert(
    fc.asyncProperty(quoted, async (word) => {
      expect(await isSeen(`Write-Host ${word}`)).toBe(false);
      expect(await isSeen(`Write-Host ${word}; git commit -m ${word}`)).toBe(true);
      expect(await isSeen(`Write-Host ${word} "$(git commit -m x)"`)).toBe(true);
    }),
    { seed: 5, numRuns: 200 },
  );
});
