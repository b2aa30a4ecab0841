import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { reachesCommit } from "../../../src/flows/gate/hook/foresee.ts";
import { mayCommit } from "../../../src/flows/gate/hook/may-commit.ts";
import { foresee, snapshot, workInProgress } from "./work-in-progress.ts";

test("a command whose commit cannot be known says why, and none of it runs", async () => {
  const box = workInProgress();
  const files = snapshot(box.root);
  const causes = {
    "echo x > new.ts && git add -A && git commit -m x": "changes `new.ts` first",
    "echo x > later.ts && git add later.ts && git commit -m x": "changes `later.ts` first",
    "rm clean.ts && git commit -am x": "changes `clean.ts` first",
    "sed -i s/a/b/ edited.ts && git commit -am x": "`sed -i s/a/b/ edited.ts` runs first",
    "npm run format && git commit -am x": "`npm run format` runs first",
    "npm run lint -- --fix && git commit -am x": "runs first",
    "npx vitest -u && git commit -am x": "runs first",
    "./stage.sh; git commit -m x": "`./stage.sh` runs first",
    "git stash && git commit -am x": "`git stash` runs first",
    "git checkout main -- . && git commit -am x": "runs first",
    "git reset --hard && git commit --allow-empty -m x": "`git reset --hard` cannot be tried out",
    "git restore edited.ts && git commit -am x": "cannot be tried out",
    "git add -p && git commit -m x": "cannot be tried out",
    "git commit -p -m x": "cannot be tried out",
    "git add $(git ls-files -m) && git commit -m x": "cannot be tried out",
    "git add $UNSET && git commit -m x": "cannot be tried out",
    "git ls-files -m | while read f; do git add $f; done; git commit -m x": "cannot be tried out",
    "ls | xargs git commit -m x": "started by `xargs`",
    "$GIT commit -m x": "started by",
    'step=(git commit -m x); "${step[@]}"': "started by",
    "echo commit -m x | xargs git": "started by `xargs`",
    "source <(echo git commit -m x)": "started by `source`",
    "launch -c 'if true; then mise exec -- git commit -m x; fi'": "started by `launch`",
    "git config alias.save commit && git save -m x": "runs first",
    "CDPATH=/projects; cd shop && git commit -m x": "cannot be known yet",
    "$RUN git commit -m x": "started by",
    "runuser -u git -- git commit -m x": "started by `runuser`",
    "tox exec -- git commit -m x": "started by `tox`",
    "uv run --elsewhere=../other git commit -m x": "started by `uv`",
    "mise exec -c 'git commit -m x'": "started by `mise`",
    "env -S 'git commit -m x'": "started by `env`",
    'nix-shell --run "git add -A && git commit -m x"': "started by `nix-shell`",
    "launch --command='cd src; git commit -m x'": "started by `launch`",
    "pwsh -Command 'git commit -m x'": "started by `pwsh`",
    "echo 'git commit -m x' | fish": "started by `fish`",
    "trap 'git commit -m x' EXIT": "started by `trap`",
    'retry() { "$@" || "$@"; }; retry git commit -m x': "runs first",
    "git submodule foreach 'git commit -am x'": "started by `git`",
    "git rebase -x 'git commit --amend --no-edit' HEAD~1": "started by `git`",
    "launch git rebase --continue": "started by `launch`",
    "git merge other; git add -A; git merge --continue": "`git merge other` runs first",
    "out=$(if test -f done; then :; else git commit -m x; fi)": "several ways",
    "again() { again; }; again; git commit -m x": "too many steps",
    "git mv src source && git add -A && git commit -m x": "changes `source` first",
    "git add -A & git commit -m x": "background",
    "grep -q a new.ts && git add new.ts; git commit -m x": "depends on how an earlier part ends",
    "git commit -m one && git commit -am two": "two versions of one file",
    "git -c filter.x.clean=./run add -A && git commit -m x": "`filter.x.clean` may change",
    "mkdir ../other && cd ../other && git init && git commit --allow-empty -m x": "cannot be known yet",
    "git commit -am x; echo ${(j:,:)list} )": "syntax",
  };
  for (const [command, cause] of Object.entries(causes)) {
    expect(mayCommit(command), command).toBe(true);
    expect(await reachesCommit({ command, cwd: box.root, env: box.env }), command).toBe(true);
    expect.soft((await foresee(box, command)).doubt, command).toContain(cause);
  }
  expect(snapshot(box.root)).toEqual(files);
});

const WRAPPERS = [
  ...["sudo -u me", "timeout 60", "rtk", "rtk proxy", "mise exec --", "mise x node@22 -C . --", "direnv exec ."],
  ...["doppler run --", "conda run -n shop", "nice -n 5 env A=1 asdf exec"],
];

test("tests, linters and wrappers before a commit leave it knowable", async () => {
  const box = workInProgress();
  for (const before of [
    "npm test &&",
    "uv run pytest -q | tail -5;",
    "go test ./... &&",
    "pytest tests/git -q &&",
    ...WRAPPERS,
  ]) {
    const { commits, doubt } = await foresee(box, `${before} git commit -am "On $(date)"`);
    expect({ doubt, messages: commits.map(({ message }) => message) }).toEqual({ messages: ["On …"] });
  }
});

test("neither the command's variables and settings nor the repository's hooks start a program", async () => {
  const box = workInProgress();
  const mark = join(box.folder, "ran");
  const program = box.addProgram("leave-mark", `require("fs").writeFileSync(${JSON.stringify(mark)}, "")`);
  box.write({ ".gitattributes": "* filter=x\n", ".git/hooks/post-index-change": `#!/bin/sh\n${program}\n` });
  await box.run("node", ["-e", 'fs.chmodSync(".git/hooks/post-index-change", 0o755)']);
  const settings = `-c core.fsmonitor=${program} -c filter.x.clean=${program}`;
  await foresee(box, `GIT_EDITOR=${program} git ${settings} add -A && git add -e; git commit -m "$(${program})"`);
  expect(existsSync(mark)).toBe(false);
});

describe("no commit", () => {
  test.each([
    "ls -la",
    'echo "git commit"',
    "git log --grep commit",
    "git -C 'my dir' status && git diff | head",
    "cat .git/COMMIT_EDITMSG .gitignore",
    "grep -rn 'git commit' docs",
    "pre-commit run --all-files",
    "git add -A && git commit -m 'Try it' --dry-run",
    "cat > notes.md <<'EOF'\ngit commit -m x\nEOF\nls",
    "cat > notes.md <<EOF\ngit commit -m x\nEOF",
    "git commit -q --dry-run",
    "git -C src commit --short",
    "git commit --help",
    "git --version",
    "git add -A && echo 'git commit -m x' | tee log",
    "echo git commit",
    "ls # git commit -m x, but it's a comment",
    "gh pr create --body 'Run git commit first'",
    `git push && gh pr create --title "Fix git commit" --body "$(cat <<'EOF'\nIt's \`git commit\`.\nEOF\n)"`,
    'git log --grep "git commit" --format="%h %s"',
    "command -v git && which git",
    "cd ~/git && ls",
    "git merge main && git rebase --abort",
    "git cherry-pick --skip",
  ])("%s is told by the quick look", (command) => {
    expect(mayCommit(command)).toBe(false);
  });

  test.each(["git commit --long", "git --help commit", 'echo "$(date): git commit"', "bash -c 'echo git commit'"])(
    "%j is told by the parser",
    async (command) => {
      expect(await reachesCommit({ command, cwd: ".", env: {} })).toBe(false);
    },
  );
});

test("a program that is only given git's name, or text about a commit, leads to no commit and no doubt", async () => {
  const box = workInProgress();
  const commands = [
    "man git commit",
    "pytest -k 'git commit'",
    "git comit -m x",
    "apt install git curl $MORE",
    "rtk git status",
    "launch echo 'Run git commit'",
  ];
  for (const command of [
    ...commands,
    "git rebase --continue",
    'git rebase "$BASE"',
    "git submodule foreach git pull",
  ]) {
    expect(await foresee(box, command), command).toEqual({ commits: [], doubt: undefined });
  }
});

test("an alias is followed into a folder that is not known, and staging that fails for the hook alone is a doubt", async () => {
  const box = workInProgress();
  box.git("config", "--global", "alias.ci", "commit");
  expect((await foresee(box, 'git -C "$ELSEWHERE" ci -m x')).doubt).toContain("put together");
  expect((await foresee(box, "git -c help.autocorrect=immediate comit -m x")).commits).toHaveLength(1);
  box.git("config", "filter.big.clean", "not-on-the-path-of-the-hook");
  box.git("config", "filter.big.required", "true");
  box.write({ ".gitattributes": "edited.ts filter=big\n" });
  for (const command of ["git add -A && git commit -m x", "git commit -am x"]) {
    expect((await foresee(box, command)).doubt, command).toContain("staging failed");
  }
});

test.each([
  "echo 'git commit -m x' | sh",
  "echo 'git commit -m x' | bash -s one",
  "bash <<'EOF'\ngit commit -m x\nEOF",
  "cat <<'EOF' | bash\ngit commit -m x\nEOF",
  "cat <<EOF\n$(git commit -m x)\nEOF",
  "cat <<'EOF' && git commit -m x\nIt's done\nEOF",
  `echo "$(cat <<'E'\nx\nE\ngit commit -m x\nE\n)"`,
  "C='git commit -m x'; $C",
  `S=bash; "$S" -c 'git commit -m x'`,
  "G=git; $G -C . commit -m x",
  "ls # it's\ngit commit -m x # that's all",
  "echo a\\ #; git commit -m x",
  "A=b\\;echo git commit -m x",
  "echo $'it\\'s'; git commit -m 'x'",
  '"/opt/my tools/git" commit -m x',
  "git commit -m --dry-run",
  "git commit -m 'Add --dry-run'",
  'git commit -m "Add --dry-run $(date)"',
  "git commit --dry-run --no-dry-run -m x",
  "git commit --dry-run && git commit -m x",
])("the quick look does not take the commit in %j for prose", async (command) => {
  expect([mayCommit(command), await reachesCommit({ command, cwd: ".", env: {} })]).toEqual([true, true]);
});
