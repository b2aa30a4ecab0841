import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { pushWorkflow } from "../../../src/doors/cli/init/push-workflow.ts";
import { parseUses } from "../../../src/doors/cli/init/workflow-parts.ts";
import { sandbox } from "../../support/fixtures.ts";
import { snapshot } from "../../support/github/fixtures.ts";
import { TOKEN } from "../../support/github/hub.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { openShop, short, ZEROS } from "./shop.ts";

const GONE = "d".repeat(40);
const shasOf = ({ stdout }) => JSON.parse(stdout).map(({ sha }) => sha);
const list = async (box: Sandbox, ...range: string[]) => shasOf(await box.quorum(["commits", ...range]));

/** Many commits on main, from one process. */
function addCommits(box: Sandbox, count: number) {
  const commit = (index: number) =>
    `commit refs/heads/main\ncommitter Test <test@example.com> ${index} +0000\ndata 1\nx\n${index ? "" : "from refs/heads/main^0\n"}`;
  const input = Array.from({ length: count }, (_, index) => commit(index)).join("");
  execFileSync("git", ["fast-import", "--quiet"], { cwd: box.root, env: box.env, input });
  return box.git("rev-list", "--reverse", `--max-count=${count}`, "main").split("\n");
}

test("a range lists its commits on one line, oldest first, with a merge and what it brought", async () => {
  const box = sandbox({ "a.txt": "a\n" });
  const root = box.git("rev-parse", "HEAD");
  box.git("switch", "-q", "-c", "side");
  const side = box.commit({ "b.txt": "b\n" });
  box.git("switch", "-q", "main");
  const before = box.commit({ "c.txt": "c\n" });
  box.git("merge", "-q", "--no-edit", "side");
  const merge = box.git("rev-parse", "HEAD");
  expect((await box.quorum(["commits", `${before}..${merge}`])).stdout).toBe(
    `[{"sha":"${side}"},{"sha":"${merge}"}]\n`,
  );
  expect(await list(box, root)).toEqual([root]);
  expect(await list(box, `..${merge}`)).toEqual([merge]);
  expect(await list(box, "HEAD..HEAD")).toEqual([]);
});

test("a new branch, and one whose old head is gone, list what the default branch lacks; a deleted one, nothing", async () => {
  const box = sandbox({ "a.txt": "a\n" });
  const root = box.git("rev-parse", "HEAD");
  box.git("switch", "-q", "-c", "topic");
  const commits = [box.commit({}, "One"), box.commit({}, "Two")];
  expect(await list(box, `${ZEROS}..topic`)).toEqual(commits);
  expect(await list(box, `${GONE}..topic`)).toEqual(commits);
  expect(await list(box, `${ZEROS}..main`)).toEqual([root]);
  expect(await list(box, `${root}..${ZEROS}`)).toEqual([]);
});

test("without a range, outside a workflow, it lists what is not pushed yet", async () => {
  const { box } = await openShop();
  box.git("branch", "--set-upstream-to=origin/main");
  const commits = [box.commit({}, "One"), box.commit({}, "Two")];
  expect(await list(box)).toEqual(commits);
});

test("a mistyped name is an error, not an empty matrix", async () => {
  const { code, stdout, stderr } = await sandbox({ "a.txt": "a\n" }).quorum(["commits", "mian..HEAD"]);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("Cannot find the commit `mian`.");
});

test("a shallow clone is left as it is, and what passes the matrix's limit is named", async () => {
  const { box, prepare } = await openShop();
  const commits = addCommits(box, 260);
  const job = prepare({ command: ["commits"], persistCredentials: false, env: { GITHUB_TOKEN: TOKEN } });
  const before = snapshot(job.workspace);
  const result = await job.start();
  expect(shasOf(result)).toEqual(commits.slice(4));
  expect(result.stderr).toContain(`4 older commits: ${commits.slice(0, 4).map(short).join(" ")}`);
  expect(snapshot(job.workspace)).toEqual(before);
});

test("a rebase does not list the default branch's commits that it brought along", async () => {
  const { box, push } = await openShop();
  box.git("switch", "-q", "-c", "topic");
  const before = box.commit({ "topic.txt": "a\n" });
  box.git("push", "-q", "origin", "topic");
  box.git("switch", "-q", "main");
  box.commit({ "main.txt": "b\n" });
  box.git("push", "-q", "origin", "main");
  box.git("rebase", "-q", "main", "topic");
  const result = await push({}, { command: ["commits"], depth: 0, event: { before, forced: true } });
  expect(shasOf(result)).toEqual([box.git("rev-parse", "HEAD")]);
});

test("the workflow feeds the list to a matrix whose jobs do not stop each other", () => {
  const { on, jobs } = parse(pushWorkflow(parseUses("acme/quorum@v1"), "c++/next: 1"));
  expect(on.push.branches).toEqual(["c\\+\\+/next: 1"]);
  expect(jobs.commits.steps.at(-1).run).toContain("dist/quorum.cjs commits");
  expect(jobs.review.strategy).toMatchObject({
    "fail-fast": false,
    matrix: { commit: "${{ fromJSON(needs.commits.outputs.commits) }}" },
  });
  expect(jobs.review.steps.at(-1).with["commit-sha"]).toBe("${{ matrix.commit.sha }}");
});
