import { cpSync, existsSync, lstatSync, mkdirSync, readFileSync, renameSync, statSync, symlinkSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { HOSTS } from "../../../src/flows/gate/hook/agents.ts";
import { withHook, withoutHook } from "../../../src/flows/gate/install/agent-settings.ts";
import { sandbox } from "../../support/fixtures.ts";
import { BUNDLE } from "../../support/sandbox.ts";
import { COMMIT, faultyWork } from "./agent.ts";

const MINE = '{"matcher": "Bash", "hooks": [{"type": "command", "command": "audit"}]}';
const file = { host: HOSTS.claude, path: "settings.json", part: "commit" } as const;
const install = (text?: string) =>
  withHook(text, file, (added) => ({ command: `quorum hook claude --setup=v1:600s:${added}` }));

test.each([
  ["claude", ".claude/settings.json", "PreToolUse", "Bash", 600],
  ["codex", ".codex/hooks.json", "PreToolUse", "Bash", 600],
  ["gemini", ".gemini/settings.json", "BeforeTool", "run_shell_command", 600_000],
])(
  "the hook installed for %s blocks a faulty commit, and teardown leaves no file",
  async (host, name, event, matcher, timeout) => {
    const { box } = await faultyWork();
    const path = join(box.home, name);
    expect((await box.quorum(["setup", host])).stdout).toContain(`Installed the commit gate in ${path}`);
    const [entry] = JSON.parse(box.read(path)).hooks[event];
    expect(entry).toMatchObject({ matcher, hooks: [{ type: "command", timeout }] });
    const input = JSON.stringify({ tool_name: matcher, tool_input: { command: COMMIT } });
    expect((await box.run("sh", ["-c", entry.hooks[0].command], { input })).stdout).toContain('"deny"');
    await box.quorum(["teardown", host]);
    expect(existsSync(path)).toBe(false);
  },
);

test("a linked, private file with a BOM, CRLF, comments and stray bytes comes back byte for byte", async () => {
  const box = sandbox();
  const [link, target] = [join(box.home, ".claude/settings.json"), join(box.home, "dotfiles/claude.json")];
  const text = `\xef\xbb\xbf{\r\n\t// caf\xe9\r\n\t"hooks": {"PreToolUse": [${MINE} // mine\r\n\t]}\r\n}`;
  box.write({ [target]: Buffer.from(text, "latin1") });
  await chmod(target, 0o600);
  mkdirSync(join(box.home, ".claude"));
  symlinkSync("../dotfiles/claude.json", link);

  await box.quorum(["setup"]);
  const installed = box.read(link);
  expect(parse(installed.slice(1)).hooks.PreToolUse).toHaveLength(3);
  expect((await box.quorum(["setup"])).stdout).toContain("already");
  await box.quorum(["setup"], { env: { QUORUM_TIMEOUT: "900" } });
  expect(box.read(link)).toBe(installed.replaceAll(/\b600(?=s:|\r)/g, "960"));
  await box.quorum(["teardown"]);
  expect((await box.quorum(["teardown"])).stdout).toContain("is not in");
  expect(readFileSync(target, "latin1")).toBe(text);
  expect([lstatSync(link).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o600]);
});

test("however the settings are laid out, setup adds one hook and teardown undoes it to the byte", () => {
  const gap = fc.constantFrom(
    "",
    "",
    " ",
    "\n",
    "\n  ",
    "\r\n\t",
    " \n\n",
    " // a, note \n",
    "// note\r\n ",
    "/* , } */",
  );
  const shapes = ["", "{ }", '{ "a" : [ 1 ] }', '{ "hooks" : { } }', '{ "hooks" : { "Stop" : [ ] } , "b" : "//" }'];
  const lists = ["", MINE.replaceAll(" ", "")].map((inner) => `{ "hooks" : { "PreToolUse" : [ ${inner} ] } }`);
  fc.assert(
    fc.property(fc.constantFrom(...shapes, ...lists), fc.infiniteStream(gap), (shape, gaps) => {
      const text = ` ${shape} `.replace(/ /g, () => gaps.next().value);
      const installed = install(text);
      const errors = [];
      expect(parse(installed, errors).hooks.PreToolUse.at(-1).hooks[0].command).toContain("quorum hook");
      expect(errors).toEqual([]);
      expect(install(installed)).toBe(installed);
      expect(withoutHook(installed, file)).toBe(text);
    }),
    { seed: 5, numRuns: 1500 },
  );
});

test("teardown keeps what was added after setup, even beside our hook, and knows a hook written by hand", () => {
  const settings = JSON.parse(install(undefined));
  settings.model = "opus";
  const withModel = withoutHook(JSON.stringify(settings), file);
  expect(JSON.parse(withModel)).toEqual({ model: "opus" });
  settings.hooks.PreToolUse[0].hooks.push({ command: "audit" }, { command: "npx quorum-review hook" });
  const left = JSON.parse(withoutHook(JSON.stringify(settings, null, 2), file));
  expect(left.hooks.PreToolUse).toEqual([{ matcher: "Bash", hooks: [{ command: "audit" }] }]);
});

test.each([
  ['{\n"a": 1,\n}', "on line 3"],
  ["[]", "does not hold an object"],
  ['{"hooks": {"PreToolUse": {}}}', "not a list"],
  ["{\0}\0", "UTF-16"],
])("the settings %j are left untouched, with the cause", async (text, cause) => {
  const box = sandbox();
  box.write({ ".claude/settings.json": text });
  expect(await box.quorum(["setup", "--project"])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(box.read(".claude/settings.json")).toBe(text);
});

test("setup honours CLAUDE_CONFIG_DIR, and points out claude-code-reviewer's hook", async () => {
  const box = sandbox();
  box.write({
    "own/settings.json": `{"hooks": {"PreToolUse": [${MINE.replace("audit", "claude-code-reviewer hook")}]}}`,
  });
  const { stdout } = await box.quorum(["setup"], { env: { CLAUDE_CONFIG_DIR: join(box.root, "own") } });
  expect(stdout).toContain("claude-code-reviewer teardown");
  expect(box.read("own/settings.json")).toContain("--setup=v1");
});

test("the hook runs from a path with spaces and quotes, outlasts a move, and names no path in a shared file", async () => {
  const box = sandbox();
  const [first, second] = ["it's $my ü", "upgraded"].map((name) => join(box.folder, name));
  cpSync(BUNDLE, first, { recursive: true });
  box.write({ [join(first, "package.json")]: '{"type": "module"}' });
  await box.run("node", [join(first, "quorum.cjs"), "setup"]);
  const commandIn = (folder: string) =>
    JSON.parse(box.read(join(folder, ".claude/settings.json"))).hooks.PreToolUse[0].hooks[0].command;
  const answer = async () => (await box.run("sh", ["-c", commandIn(box.home)], { input: "?" })).stdout;
  expect(await answer()).toContain("not checked");

  renameSync(first, second);
  await chmod(join(second, "quorum.cjs"), 0o755);
  symlinkSync(join(second, "quorum.cjs"), join(box.bin, "quorum"));
  expect(await answer()).toContain("not checked");
  await box.run("quorum", ["setup", "--project"]);
  expect(commandIn(box.root)).toBe("quorum hook claude --setup=v1:600s:file");
});

test.each([
  [["--project"], [], "quorum teardown claude --project"],
  [[], ["--project"], "quorum teardown claude"],
  [["git"], [], "quorum teardown git"],
])("after setup %j, teardown %j says where the gate still is", async (setup, teardown, command) => {
  const box = sandbox();
  await box.quorum(["setup", ...setup]);
  expect((await box.quorum(["teardown", ...teardown])).stdout).toContain(`remove it with \`${command}\``);
  expect((await box.quorum(command.split(" ").slice(1))).stdout).toMatch(/^Removed[^\n]*\n$/);
});

test("the docs' line for hook managers stops a commit, and teardown points to it", async () => {
  const { box } = await faultyWork();
  const docs = readFileSync(join(import.meta.dirname, "../../../docs/gate.md"), "utf8");
  const line = /husky \| The line `(.*?)`/.exec(docs)?.[1];
  box.write({ [join(box.bin, "quorum")]: `#!/bin/sh\nexec node "${join(BUNDLE, "quorum.cjs")}" "$@"\n` });
  box.write({ ".git/hooks/pre-commit": `#!/bin/sh\n${line}\n` });
  for (const path of [join(box.bin, "quorum"), join(box.root, ".git/hooks/pre-commit")]) await chmod(path, 0o755);
  expect(await box.run("sh", ["-c", COMMIT])).toMatchObject({ code: 1, stderr: expect.stringContaining("blocked") });
  expect((await box.quorum(["teardown", "git"])).stdout).toMatch(/^The commit gate is still in .*by hand\.\n$/);
});
