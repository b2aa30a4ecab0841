import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../../support/fixtures.ts";
import { SECRET } from "./agent.ts";

const gatesOf = async (box, options?) => (await box.report(["doctor"], options)).report.gates;

const SHARING = {
  "the user's settings": (box) => box.git("config", "--global", "core.hooksPath", "~/hooks"),
  "the system's settings": (box, shared) => {
    box.write({ "../system": `[core]\nhooksPath = ${shared}\n` });
    Object.assign(box.env, { GIT_CONFIG_NOSYSTEM: undefined, GIT_CONFIG_SYSTEM: join(box.folder, "system") });
  },
  "an included file": (box, shared) => {
    box.write({ "../team": `[core]\nhooksPath = ${shared}\n` });
    box.git("config", "include.path", join(box.folder, "team"));
  },
  "a local setting": (box) => box.git("config", "core.hooksPath", "../home/hooks"),
  "a linked folder": (box, shared) => {
    rmSync(join(box.root, ".git/hooks"), { recursive: true });
    symlinkSync(shared, join(box.root, ".git/hooks"));
  },
  "a link to a file that is yet to be": (box, shared) =>
    symlinkSync(join(shared, "pre-commit"), join(box.root, ".git/hooks/pre-commit")),
  "a home folder that is the repository": (box) => {
    box.env.HOME = box.root;
    box.git("config", "--global", "core.hooksPath", "~/hooks");
  },
};

test.each(Object.entries(SHARING))("setup git refuses hooks that are shared through %s", async (_, share) => {
  const box = sandbox();
  const shared = join(box.home, "hooks");
  mkdirSync(shared);
  share(box, shared);
  const { code, stderr } = await box.quorum(["setup", "git"]);
  expect([code, stderr.replace(/\s+/g, " ")]).toEqual([2, expect.stringContaining("other repositories")]);
  expect(readdirSync(shared)).toEqual([]);
});

test("the refusal's advice works, and so does a relative path in the user's settings", async () => {
  const box = sandbox({ "README.md": "# Shop\n" });
  box.git("config", "--global", "core.hooksPath", "~/hooks");
  const advice = /`(git config [^`]*)`/.exec((await box.quorum(["setup", "git"])).stderr.replace(/\s+/g, " "))?.[1];
  await box.run("sh", ["-c", advice ?? "false"]);
  expect((await box.quorum(["setup", "git"])).code).toBe(0);
  box.write({ "token.ts": SECRET });
  expect((await box.run("sh", ["-c", "git add -A && git commit -m x"])).stderr).toContain("blocked");

  box.git("config", "--unset", "core.hooksPath");
  box.git("config", "--global", "core.hooksPath", ".githooks");
  expect((await box.quorum(["setup", "git"])).stdout).toContain(join(box.root, ".githooks/pre-commit"));
});

test("setup --project refuses a settings folder that is a link to the user's", async () => {
  const box = sandbox();
  mkdirSync(join(box.home, ".claude"));
  symlinkSync(join(box.home, ".claude"), join(box.root, ".claude"));
  expect((await box.quorum(["setup", "--project"])).code).toBe(2);
  expect(readdirSync(join(box.home, ".claude"))).toEqual([]);
});

/** As the first release wrote it. */
const FIRST_HOOK = `#!/bin/sh
# >>> quorum hook v1, new file (remove with: quorum teardown git)
if command -v /old/node >/dev/null && [ -f /old/quorum.cjs ]; then /old/node /old/quorum.cjs hook git || exit 1
elif command -v quorum >/dev/null; then quorum hook git || exit 1
else echo "Quorum is not installed, so this commit was NOT reviewed." >&2; fi
# <<< quorum hook
`;

test.each([".", ".."])(
  "from the folder %s, doctor names the first release's shared hook and teardown removes it",
  async (cwd) => {
    const box = sandbox();
    const path = join(box.home, "hooks/pre-commit");
    box.write({ [path]: FIRST_HOOK });
    box.git("config", "--global", "core.hooksPath", "~/hooks");
    expect(await gatesOf(box, { cwd })).toMatchObject([{ path, problem: expect.stringContaining("Every repository") }]);
    expect((await box.quorum(["teardown", "git"], { cwd })).stdout).toContain(`Removed the commit gate from ${path}`);
    expect(existsSync(path)).toBe(false);
  },
);

test("doctor says which hooks need setup again, setup upgrades them, and teardown gives the files back", async () => {
  const box = sandbox();
  const settings = join(box.home, ".claude/settings.json");
  const handler = {
    type: "command",
    command: "quorum hook claude --setup=v1:600s:hooks",
    if: "Bash(*git*)",
    timeout: 600,
  };
  const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [handler] }] };
  box.write({ [settings]: JSON.stringify({ model: "opus", hooks }, null, 2), ".git/hooks/pre-commit": FIRST_HOOK });
  await box.run("node", ["-e", 'fs.chmodSync(".git/hooks/pre-commit", 0o755)']);
  expect((await gatesOf(box)).map(({ problem }) => problem)).toEqual([
    "It does not see the PowerShell tool: run `quorum setup claude` again.",
    expect.stringMatching(/quorum\.cjs, which is gone.*git rebase --continue.*`quorum setup git` again/),
  ]);
  expect((await box.quorum(["doctor"])).stdout).toContain("needs attention");

  for (const name of ["claude", "git"]) await box.quorum(["setup", name]);
  expect(JSON.parse(box.read(settings)).hooks.PreToolUse).toMatchObject([
    { matcher: "Bash", hooks: [{ if: "Bash(*git*)" }] },
    { matcher: "PowerShell", hooks: [{ if: "PowerShell(*git*)" }] },
  ]);
  expect((await gatesOf(box)).map(({ problem }) => problem)).toEqual([undefined, undefined]);
  expect((await gatesOf(box, { env: { QUORUM_TIMEOUT: "900" } }))[0].problem).toContain("`timeout`");

  for (const name of ["claude", "git"]) await box.quorum(["teardown", name]);
  expect(box.read(settings)).toBe(JSON.stringify({ model: "opus" }, null, 2));
  expect(readdirSync(join(box.root, ".git/hooks")).filter((name) => !name.endsWith(".sample"))).toEqual([]);
});
