import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { sandboxWithModel } from "../support/fixtures.ts";
import { isWindows } from "../support/sandbox.ts";
import { finds } from "../support/scripted-model.ts";

const places = (report) => report.findings.map(({ file, line }) => `${file}:${line}`).sort();
const reasons = (report) => Object.fromEntries(report.coverage.notReviewed.map(({ file, reason }) => [file, reason]));
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");

describe("which change is reviewed", () => {
  async function mixedWork() {
    const { box, model } = await sandboxWithModel({ "lib/staged.txt": "a\n", "edited.txt": "a\n" });
    box.write({ "lib/staged.txt": "b\n" });
    box.git("add", "-A");
    box.write({ "edited.txt": "b\n", "lib/new.txt": "b\n" });
    return { box, model };
  }

  test.each([
    [[], ".", ["edited.txt", "lib/new.txt", "lib/staged.txt"]],
    [[], "lib", ["edited.txt", "lib/new.txt", "lib/staged.txt"]],
    [["--staged"], ".", ["lib/staged.txt"]],
    [["--unstaged"], ".", ["edited.txt", "lib/new.txt"]],
    [["review", "lib"], ".", ["lib/new.txt", "lib/staged.txt"]],
    [["new.txt", "../edited.txt"], "lib", ["edited.txt", "lib/new.txt"]],
    [["."], ".", ["edited.txt", "lib/new.txt", "lib/staged.txt"]],
  ])("%j from %s", async (args, cwd, files) => {
    const { box } = await mixedWork();
    const { report, code } = await box.report(args, { cwd });
    expect([code, report.status, report.coverage.reviewed]).toEqual([0, "reviewed", files]);
  });

  test("leaves the index, the objects and the temporary folder as they were", async () => {
    const { box } = await mixedWork();
    const state = () => [readFileSync(join(box.root, ".git/index")), box.git("count-objects"), box.read("edited.txt")];
    const before = state();
    await box.quorum();
    expect([state(), readdirSync(box.temp)]).toEqual([before, []]);
  });

  test.skipIf(isWindows).each(["SIGINT", "SIGKILL"] as const)("and so does %s during a call", async (signal) => {
    const { box, model } = await mixedWork();
    const index = readFileSync(join(box.root, ".git/index"));
    const run = box.quorum();
    model.script = () => () => run.child.kill(signal);
    expect((await run).stdout).toBe("");
    expect(readFileSync(join(box.root, ".git/index"))).toEqual(index);
    expect(box.git("status", "--short").split("\n")).toEqual(["M edited.txt", "M  lib/staged.txt", "?? lib/new.txt"]);
  });

  test("a range runs from the merge base and carries its commit messages", async () => {
    const { box, model } = await sandboxWithModel({ "a.txt": "a\n" });
    box.git("switch", "-qc", "topic");
    box.commit({ "topic.txt": "t\n" }, "Explain the topic");
    box.git("switch", "-q", "main");
    box.commit({ "main.txt": "m\n" });
    expect((await box.report(["--base", "main", "--head", "topic"])).report.coverage.reviewed).toEqual(["topic.txt"]);
    expect(model.calls[0].text).toContain("Explain the topic");
    expect((await box.report(["--commit", "HEAD~"])).report.coverage.reviewed).toEqual(["a.txt"]);
  });

  test("before the first commit, with global ignore rules", async () => {
    const { box } = await sandboxWithModel();
    box.write({ "a.txt": "a\n", "private.note": "mine\n", [join(box.home, ".config/git/ignore")]: "*.note\n" });
    expect((await box.report()).report.coverage).toEqual({ reviewed: ["a.txt"], notReviewed: [] });
  });

  test("in a linked worktree with a sparse checkout, nothing counts as deleted", async () => {
    const { box } = await sandboxWithModel({ "in/a.txt": "a\n", "out/b.txt": "b\n" });
    box.git("worktree", "add", "-q", "../linked");
    box.git("-C", "../linked", "sparse-checkout", "set", "in");
    box.write({ "../linked/in/a.txt": "changed\n" });
    expect((await box.report([], { cwd: "../linked" })).report.coverage).toEqual({
      reviewed: ["in/a.txt"],
      notReviewed: [],
    });
  });

  test("in a SHA-256 repository and in a partial clone", async () => {
    const { box } = await sandboxWithModel({ "a.txt": "one\n" });
    box.commit({ "a.txt": "two\n" });
    box.git("init", "-q", "--object-format=sha256", "../long");
    box.write({ "../long/a.txt": "a\n" });
    box.git("config", "uploadpack.allowFilter", "true");
    box.git("clone", "-q", "--filter=blob:none", pathToFileURL(box.root).href, "../partial");
    expect((await box.report([], { cwd: "../long" })).report.coverage.reviewed).toEqual(["a.txt"]);
    expect((await box.report(["--commit", "HEAD"], { cwd: "../partial" })).report.coverage.reviewed).toEqual(["a.txt"]);
  });

  test("with the index and the git folder that a hook is given", async () => {
    const { box } = await sandboxWithModel({ "a.txt": "a\n" });
    const env = { GIT_INDEX_FILE: ".git/other-index", GIT_DIR: ".git" };
    box.write({ "b.txt": "b\n" });
    await box.run("git", ["add", "-A"], { env });
    expect((await box.report(["--staged"], { env })).report.coverage.reviewed).toEqual(["b.txt"]);
  });

  test("in the middle of a merge, unresolved files are named", async () => {
    const { box } = await sandboxWithModel({ "a.txt": "base\n" });
    box.git("switch", "-qc", "topic");
    box.commit({ "a.txt": "theirs\n", "b.txt": "b\n" });
    box.git("switch", "-q", "main");
    box.commit({ "a.txt": "ours\n" });
    await box.run("git", ["merge", "topic"]);
    const { report } = await box.report();
    expect([report.status, reasons(report), places(report)]).toEqual([
      "partial",
      { "a.txt": "unresolved merge conflict" },
      ["a.txt:1"],
    ]);
    expect(reasons((await box.report(["--staged"])).report)).toEqual({ "a.txt": "unresolved merge conflict" });
  });

  test.runIf(process.platform === "linux")(
    "a nested repository, a name that is not UTF-8 and a folder turned link",
    async () => {
      const { box } = await sandboxWithModel({ "lib/a.txt": "a\n" });
      box.git("clone", "-q", ".", "app");
      box.write({ lib: null });
      symlinkSync("app", join(box.root, "lib"));
      writeFileSync(Buffer.concat([Buffer.from(box.root), Buffer.from("/caf\xe9.txt", "latin1")]), "b\n");
      const { report } = await box.report();
      expect(report.coverage.reviewed).toEqual(["caf\ufffd.txt", "lib", "lib/a.txt"]);
      expect(reasons(report)).toEqual({ app: expect.stringContaining("a repository of its own") });
    },
  );

  test("an empty change makes no call, and a small clean one makes one", async () => {
    const { box, model } = await sandboxWithModel({ "a.ts": "export const a = 1;\n" });
    expect(await box.report()).toMatchObject({ code: 0, report: { status: "skipped" } });
    expect(model.calls).toHaveLength(0);
    box.write({ "a.ts": "export const a = 2;\n" });
    expect(await box.report()).toMatchObject({ code: 0, report: { status: "reviewed", findings: [] } });
    expect(model.calls).toHaveLength(1);
  });
});

describe("the right file and line", () => {
  test("under odd names, line endings and contents", async () => {
    const names = [
      "with space.txt",
      "größe/日本.txt",
      "app/(group)/[id]/page.txt",
      "-dash.txt",
      ...(isWindows ? [] : ['q"uo\\te.txt', "tab\t.txt"]),
    ];
    const files = {
      ...Object.fromEntries(names.map((name) => [name, "one\nBUG here\n"])),
      "crlf.txt": "\ufeffone\r\nBUG here\r\nthree\r\n",
      "no-newline.txt": "one\nBUG here",
      "change.patch": "diff --git a/0 b/0\nBUG here\n-- x\n++ y\n@@ -1 +9 @@\n",
      "latin1.txt": Buffer.from("gr\xf6\xdfe\nBUG here\n", "latin1"),
    };
    const { box, model } = await sandboxWithModel(
      Object.fromEntries(Object.keys(files).map((name) => [name, "one\n-- x\n"])),
    );
    box.write(files);
    model.script = ({ stage }) =>
      stage === "review"
        ? { findings: Object.keys(files).map((file) => ({ file, line: 40, quote: "BUG here", title: "Bug" })) }
        : undefined;
    expect(places((await box.report()).report)).toEqual(
      Object.keys(files)
        .map((name) => `${name}:2`)
        .sort(),
    );
  });

  test("after a rename and a deletion", async () => {
    const { box } = await sandboxWithModel(
      { "old.txt": numbered(30), "gone.txt": "keep\nneeded()\n", "guard.txt": "a\nb\ncheckOwner()\nc\n" },
      finds(
        { file: "old.txt", quote: "BUG here", title: "Under the old name" },
        { file: "gone.txt", quote: "needed()", title: "Still needed" },
        { file: "guard.txt", quote: "- checkOwner()", title: "The check is gone", fix: "x" },
      ),
    );
    box.write({ "old.txt": null, "new.txt": `${numbered(30)}BUG here\n`, "gone.txt": null, "guard.txt": "a\nb\nc\n" });
    const { report } = await box.report();
    expect(places(report)).toEqual(["gone.txt:1", "guard.txt:3", "new.txt:31"]);
    expect(report.findings.find(({ file }) => file === "guard.txt")).toMatchObject({
      deleted: true,
      quote: "checkOwner()",
      fix: null,
    });
  });

  test.skipIf(isWindows)("beside a mode change, a link and a submodule", async () => {
    const { box, model } = await sandboxWithModel(
      { "run.sh": "a\n", "ends.txt": "a\nb\n" },
      finds({ file: "link", quote: "../outside.txt", title: "Leads out" }),
    );
    box.write({ "../outside.txt": "NOT FOR MODELS\n", "ends.txt": "a\r\nb\r\n" });
    chmodSync(join(box.root, "run.sh"), 0o755);
    symlinkSync("../outside.txt", join(box.root, "link"));
    box.git("clone", "-q", ".", "module");
    box.git("update-index", "--add", "--cacheinfo", `160000,${box.git("rev-parse", "HEAD")},module`);
    const { report } = await box.report();
    expect([report.status, places(report)]).toEqual(["reviewed", ["link:1"]]);
    expect(reasons(report)).toEqual({
      "ends.txt": "only its encoding or line endings changed",
      module: "submodule",
      "run.sh": "only its mode changed",
    });
    expect(model.calls[0].text).not.toContain("NOT FOR MODELS");
  });

  test("whatever the settings for showing diffs", async () => {
    const { box, model } = await sandboxWithModel({ "lib/a.txt": numbered(20), ".gitattributes": "*.txt diff=spy\n" });
    box.write({ "lib/a.txt": numbered(20).replace("line 9\n", "nine\n") });
    await box.quorum(["--no-cache"]);
    const spy = box.addProgram("spy", `require("fs").writeFileSync(${JSON.stringify(join(box.folder, "ran"))}, "")`);
    const settings = {
      "diff.noprefix": "true",
      "diff.mnemonicPrefix": "true",
      "diff.relative": "true",
      "diff.context": "9",
      "color.ui": "always",
      "diff.external": spy,
      "diff.spy.textconv": spy,
    };
    for (const [key, value] of Object.entries(settings)) box.git("config", key, value);
    await box.quorum(["--no-cache"], { cwd: "lib", env: { GIT_DIFF_OPTS: "-u9", GIT_EXTERNAL_DIFF: spy } });
    expect(model.calls[1].text).toBe(model.calls[0].text);
    expect(existsSync(join(box.folder, "ran"))).toBe(false);
  });
});
