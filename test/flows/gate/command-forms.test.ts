import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { mayCommit } from "../../../src/flows/gate/hook/may-commit.ts";
import { sandbox } from "../../support/fixtures.ts";
import { expectForeseen, workInProgress } from "./work-in-progress.ts";

const FORMS = String.raw`
git commit -m x
git commit -am x
git commit --all --message=x --no-verify
git commit -qsnmx
git commit -m x edited.ts
git commit -m -a
git commit -m --dry-run
git commit --dry-run --no-dry-run -m x
git commit --dry-run -a && git commit -m x
git mv deleted.ts moved.ts; git commit -m x
git commit -m x -- both.ts deleted.ts added.ts
git commit --only src -m x
git commit -i edited.ts -m x
git commit --amend --no-edit
git commit --amen -a -m x
git commit --amend --only -m reworded
git commit --fixup HEAD -a
git reset -q && git commit --allow-empty -m x
git add -A && git commit -m x
git add . ; git commit -m x
git add -u && git commit -m x
git add new.ts edited.ts && git commit -m x
git stage new.ts && git commit -m x
git add -f debug.log && git commit -m x
git add debug.log new.ts; git commit -m x
git add -N new.ts && git commit -am x
git add --chmod=+x new.ts && git commit -m x
git add -n . && git commit -m x
git add -- -dash.md && git commit -m x
git add "my dir/ü file.ts" && git commit -m x
git add my\ dir 'app/[id]/(group)/page.ts' && git commit -m x
git add app/\[id\]/\(group\)/*.ts && git commit -m x
git add *.ts && git commit -m x
git add '*.ts' && git commit -m x
git add */[an]*.?s && git commit -m x
git add src/{a,new}.ts && git commit -m x
git add . ':!src' && git commit -m x
git rm clean.ts && git commit -m x
git rm clean.ts && git add -A && git commit -m x
git rm -r lib && git commit -m x lib
git rm --cached clean.ts && git commit -m x
git rm --cached clean.ts && git add . && git commit -m x
git rm edited.ts; git commit -m x
git rm -f edited.ts && git commit -am x
git mv clean.ts moved.ts && git commit -m x
git mv edited.ts moved.ts && git commit -m x
git mv edited.ts moved.ts && git add -A && git commit -m x
git mv edited.ts moved.ts && git add moved.ts && git commit -m x
git mv edited.ts moved.ts && git commit -m x edited.ts moved.ts
git mv edited.ts clean.ts src && git commit -am x
git mv lib library && git add . && git commit -m x
git mv edited.ts one.ts && git mv one.ts two.ts && git commit -am x
mkdir -p deep/er && git mv clean.ts deep/er/ && git commit -m x
git reset && git add new.ts && git commit -m x
git reset HEAD staged.ts && git commit -m x
git add -A && git reset -- src && git commit -m x
git reset --soft HEAD~1 && git commit -m squashed
git reset HEAD^ && git add second.ts && git commit -m x
git restore --staged added.ts both.ts && git commit -m x
git restore -S --source=HEAD~1 second.ts && git commit -m x
git -C src add . && git -C src commit -m x
git -C src -C .. commit -am x
git -c user.name=Other -c core.autocrlf=input add src && git --no-pager commit -m x
cd .. && git --git-dir=repo/.git --work-tree repo commit -am x
cd src && git add . && git commit -m x
cd src; git commit -m x a.ts
cd "my dir" || exit 1; git add .; cd - && git add new.ts && git commit -m x
pushd src >/dev/null && git add a.ts && popd && git commit -m x new.ts edited.ts || git commit -m y
cd src && cd "$(git rev-parse --show-toplevel)" && git add . && git commit -m x
cd ~/../repo/src && git add . && git commit -m x
(cd src && git add a.ts) && git add new.ts && git commit -m x
{ git add -A; git commit -m x; } 2>&1 | tail -3
GIT_AUTHOR_DATE="2020-01-01T00:00:00" HUSKY=0 git commit -am x
FILES="new.ts src"; git add $FILES && git commit -m x
export DIR=src && git add "$DIR/new.ts" && git commit -m x
env -u EDITOR A=1 git commit -am x
command git add -A && time git commit -m x
G=git; $G commit -am x
bash -c 'git add src && git commit -m x'
sh -ec 'git add "$1"; git commit -m x' sh new.ts
eval "git add new.ts; git commit -m x"
echo "$(git commit -am x)"
save() { git add "$1" && git commit -m x; }; save src
for file in new.ts src/*.ts; do git add "$file"; done; git commit -m x
if git status --short; then git commit -am x; fi
git add -A && git diff --cached --quiet || git commit -m x
git add missing.ts || git add new.ts; git commit -m x
git add -A && git commit -m x || git commit -m x --no-verify
git status && git diff --stat | cat && ls >/dev/null && git add -A && git commit -m x && git log -1
echo edited again > edited.ts && git commit -m x
git commit -am x && echo later > later.ts
git checkout -b topic && git commit -am x
git config user.name Other && git commit -am x
git commit -m one && git add new.ts && git commit -m two
git commit -m one; git add -A; git commit --amend -m two
`;

describe("the tree foreseen is the tree that git commits, and nothing is touched", () => {
  test.each(FORMS.trim().split("\n"))("%s", async (command) => {
    expect(mayCommit(command)).toBe(true);
    expect(await expectForeseen(workInProgress(), command)).toBeDefined();
  });

  test.each([
    "git add missing.ts && git commit -m x",
    "git reset -q && git commit -m x",
    "git commit -m x new.ts",
    "cd missing && git commit -m x",
    "false && git commit -m x",
    "exit 0; git commit -m x",
  ])("%s makes no commit", async (command) => {
    expect(await expectForeseen(workInProgress(), command)).toBeUndefined();
  });

  test.each([
    ["ci", "commit -a", "git ci -m x"],
    ["save", "!git add -A && git commit -m", "cd src && git save x"],
    ["wip", '!f() { git add "$1"; git commit -m wip; }; f', "git wip new.ts"],
  ])("the alias %s = %s", async (name, alias, command) => {
    const box = workInProgress();
    box.git("config", `alias.${name}`, alias);
    expect(mayCommit(command)).toBe(true);
    expect(await expectForeseen(box, command)).toBeDefined();
  });

  test.each(["git add -A && git commit -m x", "git add . && git reset b.ts && git commit -m x a.ts"])(
    "a first commit, with SHA-256: %s",
    async (command) => {
      const box = sandbox();
      box.write({ ".git": null, "a.ts": "a\n", "b.ts": "b\n" });
      box.git("init", "-q", "--object-format=sha256");
      expect((await expectForeseen(box, command)).parents).toEqual([]);
    },
  );

  test("in a sparse checkout, the files outside it are not deleted", async () => {
    const box = sandbox({ "in/a.ts": "a\n", "out/b.ts": "b\n" });
    box.git("sparse-checkout", "set", "in");
    box.write({ "in/a.ts": "edited\n" });
    expect(await expectForeseen(box, "git commit -m x .")).toBeDefined();
    box.write({ "in/new.ts": "new\n" });
    expect(await expectForeseen(box, "git add -A && git commit -am x")).toBeDefined();
  });

  test("a submodule's new commit", async () => {
    const box = sandbox({ "a.ts": "a\n" });
    box.git("clone", "-q", ".", join(box.root, "inner"));
    box.commit();
    box.git("-C", "inner", "commit", "--allow-empty", "-m", "Move on");
    expect(await expectForeseen(box, "git commit -am x")).toBeDefined();
  });
});

describe("the message is read", () => {
  test.each([
    `git commit -m "$(cat <<'EOF'\nIt's $done (mostly\n\ngit add -A\nEOF\n)"`,
    "WHO=me\ngit commit -F - <<-EOF\n\tDone by $WHO\n\tEOF",
    "git commit -m 'One' -m \"Two \\\"quoted\\\"\" -m $'Three\\nlines'",
    "printf '%s\\n' Title '' Body | git commit --file=-",
    "cat > ../message <<'EOF'\nFrom a file\nEOF\ngit add -A && git commit -F ../message",
    "git commit -F staged.ts",
    "git commit --amend --no-edit",
    "git commit -C HEAD~1",
    "bash <<'EOF'\ngit add . \\\n  && git commit -m Inside # git reset\nEOF",
  ])("%j", async (command) => {
    const box = workInProgress();
    const { message, parents } = await expectForeseen(box, command);
    expect(message).toBe(box.git("log", "-1", "--format=%B"));
    expect(parents).toEqual([box.git("rev-parse", "HEAD^")]);
  });
});
