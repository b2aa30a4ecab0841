import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { sandbox, sandboxWithModel } from "../support/fixtures.ts";
import { standInGitHub } from "../support/github/fixtures.ts";
import { openPull } from "../support/github/pull-request.ts";
import { finds } from "../support/scripted-model.ts";

const FILE = ".github/workflows/code-review.yml";
const COPY = "./.github/actions/quorum";

test.each([["init"], ["--init"]])("%s writes the workflow for the keys found, from any folder", async (command) => {
  const box = sandbox({ "src/a.js": "", ".env": "GEMINI_API_KEY=dummy-gemini\nOPENAI_API_KEY=the-application's\n" });
  const { code, stdout } = await box.quorum([command], { cwd: "src", env: { ANTHROPIC_API_KEY: "dummy-anthropic" } });
  const { on, jobs } = parse(box.read(FILE));

  expect(code).toBe(0);
  expect(stdout).toContain("ANTHROPIC_API_KEY and GEMINI_API_KEY");
  expect(Object.keys(on)).toEqual(["pull_request", "issue_comment", "pull_request_review_comment", "merge_group"]);
  expect(on.pull_request.types).toContain("ready_for_review");
  expect(jobs.review.permissions).toEqual({
    contents: "read",
    "pull-requests": "write",
    issues: "read",
    actions: "write",
  });
  expect(jobs.review.steps.at(-1).env).toEqual({
    ANTHROPIC_API_KEY: "${{ secrets.ANTHROPIC_API_KEY }}",
    GEMINI_API_KEY: "${{ secrets.GEMINI_API_KEY }}",
  });
});

test.each([
  ["azure", { AZURE_OPENAI_API_KEY: "secrets", AZURE_RESOURCE_NAME: "vars" }, "dummy"],
  ["bedrock", { AWS_BEARER_TOKEN_BEDROCK: "secrets", AWS_REGION: "vars" }, "dummy"],
  ["azure", { AZURE_API_KEY: "secrets", AZURE_HEADERS: "secrets", AZURE_BASE_URL: "secrets" }, "dummy?code=1"],
  ["openai-compatible", { OPENAI_COMPATIBLE_API_KEY: "secrets", OPENAI_COMPATIBLE_BASE_URL: "vars" }, "dummy"],
])("for %s, the workflow passes on the variables in use and names a model", async (provider, sources, value) => {
  const box = sandbox({});
  const { stdout } = await box.quorum(["init"], {
    env: Object.fromEntries(Object.keys(sources).map((name) => [name, value])),
  });
  const step = parse(box.read(FILE)).jobs.review.steps.at(-1);

  expect(Object.entries(step.env)).toEqual(
    Object.entries(sources).map(([name, from]) => [name, `\${{ ${from}.${name} }}`]),
  );
  expect(step.with).toEqual({ provider, model: "${{ vars.QUORUM_MODEL }}" });
  expect(stdout).not.toContain("at least one");
});

test("never overwrites a workflow unasked", async () => {
  const box = sandbox({ [FILE]: "name: Mine\n" });
  expect(await box.quorum(["init"])).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
  expect(box.read(FILE)).toBe("name: Mine\n");
  expect(box.git("status", "--porcelain")).toBe("");
  expect((await box.quorum(["init", "--force"])).code).toBe(0);
  expect(await box.quorum(["init"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`${FILE} is up to date.\n`),
  });
});

test("--push writes the matrix workflow for the branch", async () => {
  const box = sandbox({});
  box.git("switch", "-q", "-c", "trunk");
  await box.quorum(["init", "--push"]);
  expect(parse(box.read(".github/workflows/commit-review.yml")).on.push.branches).toEqual(["trunk"]);
});

test("a file in the place of the folder gets a clear message", async () => {
  const { code, stderr } = await sandbox({ ".github": "" }).quorum(["init"]);
  expect(code).toBe(2);
  expect(stderr).toContain(`Cannot write ${FILE}`);
});

test("with nobody to ask, copies the action in, and that copy reviews a pull request which edits it", async () => {
  const { box } = await sandboxWithModel(
    { ".gitignore": "dist\n*.br\n" },
    finds({ title: "Divides by zero", file: "half.js", line: 1 }),
  );
  const { stdout } = await box.quorum(["init"]);
  const [checkout, step] = parse(box.read(FILE)).jobs.review.steps;
  expect(stdout).toMatch(/Copied .* not published, to \.\/\.github\/actions\/quorum.*--uses.*default branch/s);
  expect(step.uses).toBe(COPY);
  expect(checkout.with.ref).toBe("${{ github.event.repository.default_branch }}");

  box.commit({ "half.js": "export const half = (n) => n / 2;\n" });
  expect(box.git("status", "--porcelain", "--ignored")).toBe("");
  const github = await standInGitHub(box);
  const main = join(COPY, parse(box.read(`${COPY}/action.yml`)).runs.main);
  box.git("switch", "-q", "-c", "feature");
  box.commit({ "half.js": "export const half = (n) => n / 0;\n", [main]: "process.exit(0);\n" });
  const pull = openPull(box, github);
  const { workspace, env } = pull.job({ checkout: "base" });
  box.write({ [env.GITHUB_OUTPUT]: "", [env.GITHUB_STEP_SUMMARY]: "" });
  const { code, stdout: log, stderr } = await box.run(process.execPath, [main], { cwd: workspace, env });
  expect(code, log + stderr).toBe(0);
  expect(pull.inline()).toHaveLength(1);
});

test("the copied bundle goes to no model, when it is added or updated, and leaves the review complete", async () => {
  const { box } = await sandboxWithModel({});
  await box.quorum(["init"]);
  const { report } = await box.report(["--no-impact"]);
  expect(report.status).toBe("reviewed");
  expect(report.coverage.reviewed.filter((path) => path.includes("/dist/"))).toEqual([]);

  box.commit();
  box.write({ [`${COPY}/dist/chunks/new.js`]: "export const short = 1;\n" });
  expect((await box.report()).report.coverage).toMatchObject({ reviewed: [], notReviewed: [{ reason: "generated" }] });
});

test.each([
  ["git@codeberg.org:example/shop.git", {}, [], ".gitea"],
  ["https://code.example.com/git/example/shop", { GITEA_URL: "https://code.example.com/git/" }, [], ".gitea"],
  ["https://code.example.com/example/shop", {}, [], ".forgejo"],
  ["https://code.example.com/example/shop", {}, ["--host", "gitea"], ".github"],
])("for Gitea at %s (%j, %j), the workflow goes into %s, beside those in use", async (url, env, flags, folder) => {
  const box = sandbox(folder === ".gitea" ? {} : { [`${folder}/workflows/tests.yml`]: "" });
  box.git("remote", "add", "origin", url);
  const { stdout } = await box.quorum(["init", "--uses", "acme/quorum@v1", ...flags], { env });
  expect(stdout).toMatch(/`write:repository`, `write:issue` and `read:user`.*QUORUM_TOKEN/);
  expect(parse(box.read(`${folder}/workflows/code-review.yml`)).jobs.review.steps.at(-1)).toMatchObject({
    uses: "https://github.com/acme/quorum@v1",
    env: { GITEA_TOKEN: "${{ secrets.QUORUM_TOKEN || github.token }}" },
  });
  expect((await box.quorum(["init", "--push", ...flags], { env })).stderr).toContain("only on GitHub");
});

test("leaves a copy as it is, and makes it anew once it is deleted", async () => {
  const box = sandbox({ [`${COPY}/action.yml`]: "name: Mine\n" });
  await box.quorum(["init", "--force"]);
  expect(box.git("status", "--porcelain", "-uall")).toBe(`?? ${FILE}`);
  box.write({ [COPY]: null });
  expect((await box.quorum(["init"])).stdout).toMatch(/is up to date.\nCopied/);
  expect(box.read(`${COPY}/action.yml`)).toContain("name: Quorum review");
});

test.each([
  [" acme/quorum@v1 \r\n", "acme/quorum@v1"],
  ["\n", COPY],
])("on a terminal it asks for a copy, and the answer %j gives %s", async (input, uses) => {
  const box = sandbox({});
  const env = { NODE_OPTIONS: "--import=data:text/javascript,process.stdin.isTTY=process.stderr.isTTY=true" };
  expect((await box.quorum(["init"], { env, input })).stderr).toContain("Name your own copy");
  expect(parse(box.read(FILE)).jobs.review.steps.at(-1).uses).toBe(uses);
  expect(existsSync(join(box.root, COPY))).toBe(uses === COPY);
});

test.each(["quorum-review/quorum@v0", "OWNER/REPO@COMMIT"])("refuses the placeholder %s", async (uses) => {
  const box = sandbox({});
  expect(await box.quorum(["init", "--uses", uses])).toMatchObject({ code: 2, stdout: "" });
  expect(existsSync(join(box.root, ".github"))).toBe(false);
});

test.each([
  ["acme/quorum@1.10", { repository: "acme/quorum", ref: "1.10" }, ".quorum-release/dist/"],
  ["./tools/quorum", { "fetch-depth": 0 }, "./tools/quorum/dist/"],
])("--uses %s is where both jobs get Quorum", async (uses, checkout, folder) => {
  const box = sandbox({ "tools/quorum/action.yml": "" });
  const { stdout } = await box.quorum(["init", "--push", "--uses", uses]);
  const text = box.read(".github/workflows/commit-review.yml");
  const { commits, review } = parse(text).jobs;
  expect(stdout + text).not.toMatch(/published|cannot run|quorum-review\//);
  expect(review.steps.at(-1).uses).toBe(uses);
  expect(commits.steps.slice(-2)).toMatchObject([{ with: checkout }, { run: expect.stringContaining(folder) }]);
});

test("--uses refuses what is no action, and tells of a folder that holds none", async () => {
  const box = sandbox({});
  expect(await box.quorum(["init", "--uses", "acme/quorum"])).toMatchObject({ code: 2, stdout: "" });
  expect((await box.quorum(["init", "--uses", "./nowhere"])).stdout).toContain("cannot run yet: copy");
});

test("says that it guessed GitHub where no remote tells the host", async () => {
  const box = sandbox({});
  box.git("remote", "add", "origin", "https://git.example.com/acme/shop.git");
  expect((await box.quorum(["init"])).stdout).toContain("so this is for GitHub");
  box.git("remote", "set-url", "origin", "https://github.com/acme/shop.git");
  expect((await box.quorum(["init"])).stdout).not.toContain("so this is for GitHub");
});

test("a deleted copy of the action is made again, and the edits to the workflow stay", async () => {
  const box = sandbox({});
  await box.quorum(["init"]);
  const edited = box.read(FILE).replace("ubuntu-latest", "self-hosted");
  box.write({ [FILE]: edited });
  rmSync(join(box.root, COPY), { recursive: true });
  expect((await box.quorum(["init"])).code).toBe(0);
  expect([box.read(FILE), existsSync(join(box.root, COPY, "action.yml"))]).toEqual([edited, true]);
  expect(edited).toContain("self-hosted");
  expect((await box.quorum(["init", "--force"])).stdout).toContain("To update it, delete that folder");
});
