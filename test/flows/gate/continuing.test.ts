import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../../support/fixtures.ts";
import { BUG, COMMIT, callHook, faultyWork, SECRET } from "./agent.ts";
import { foresee } from "./work-in-progress.ts";

/** A repository in which this command has stopped at a conflict in `price.ts`. */
async function stoppedAt(start: string) {
  const box = sandbox({ "price.ts": "export const price = 1;\n" });
  Object.assign(box.env, { QUORUM_REVIEWERS: "checks", GIT_EDITOR: ":" });
  box.addProgram("true", "");
  box.git("checkout", "-qb", "side");
  box.commit({ "price.ts": "export const price = 2;\n" });
  box.commit({ "tax.ts": "export const tax = 2;\n" });
  box.write({ "../patches": `${box.git("format-patch", "--stdout", "main")}\n` });
  box.git("checkout", "-q", "main");
  box.commit({ "price.ts": "export const price = 3;\n" });
  box.commit({ "rate.ts": "export const rate = 3;\n" });
  await box.run("git", start.split(" "));
  expect(box.read("price.ts")).toContain("=======");
  return box;
}

const STARTS = [
  "merge side",
  "rebase side",
  "rebase --apply side",
  "cherry-pick main..side",
  "revert side~1",
  "am -3 ../patches",
];
const continuing = (start: string) => `git add -A && GIT_EDITOR=true git ${start.split(" ")[0]} --continue`;
const RESOLVED = { "price.ts": "export const price = 5;\n" };

test.each(STARTS)("after git %s, an agent cannot continue with conflict markers", async (start) => {
  const box = await stoppedAt(start);
  expect((await callHook(box, continuing(start))).feedback).toMatch(/price\.ts:\d.*conflict/i);
  box.write(RESOLVED);
  const { commits, doubt } = await foresee(box, continuing(start));
  expect([commits.length, doubt]).toEqual([1, undefined]);
  expect((await box.run("bash", ["-c", continuing(start)])).code).toBe(0);
  expect(box.git("log", "--format=%T")).toContain(commits[0].tree);
});

test.each(STARTS)(
  "after git %s, git's hooks stop conflict markers, and review only the resolved commit",
  async (start) => {
    const box = await stoppedAt(start);
    await box.quorum(["setup", "git"]);
    const head = box.git("rev-parse", "HEAD");
    expect((await box.run("bash", ["-c", continuing(start)])).stderr).toContain("Quorum blocked this commit");
    expect(box.git("rev-parse", "HEAD")).toBe(head);
    box.write(RESOLVED);
    const { code, stderr } = await box.run("bash", ["-c", continuing(start)]);
    expect([code, stderr.match(/Quorum: /g)?.length]).toEqual([0, 1]);
  },
);

test("every way to say continue is seen", async () => {
  const box = await stoppedAt("am -3 ../patches");
  box.git("config", "alias.go-on", "am --continue");
  box.git("add", "-A");
  const forms = ["git am --cont", "git am -3r", "git am '--resolved'", "git go-on", "rtk git -C . am --continue"];
  for (const command of forms) expect((await callHook(box, command)).feedback, command).toMatch(/conflict/i);
  expect((await callHook(box, 'git am "$STEP"')).feedback).toContain("command of its own");
  expect((await callHook(box, "git am --abort")).answer).toEqual({});
});

test("a second continue in one command cannot be foreseen", async () => {
  const box = await stoppedAt("rebase side");
  expect((await foresee(box, `${continuing("rebase")}; ${continuing("rebase")}`)).doubt).toContain("runs first");
});

test("a commit behind rtk or mise is reviewed", async () => {
  const { box } = await faultyWork();
  for (const command of ["rtk git add -A && rtk git commit -m x", "git add -A && mise exec -- git commit -m x"]) {
    expect((await callHook(box, command)).feedback).toContain(BUG.title);
  }
});

test("a secret does not get through beside a file that is too large to stage on trial", async () => {
  const box = sandbox({ "README.md": "# Shop\n" });
  box.write({ "token.ts": SECRET, "data.bin": "" });
  truncateSync(join(box.root, "data.bin"), 600e6);
  for (const _insisting of [false, true])
    expect((await callHook(box, COMMIT)).feedback).toContain("`git add` beforehand");
});
