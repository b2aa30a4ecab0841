// Lints every workflow that Quorum ships, documents or writes, then runs the one of `quorum init` under act.
// Needs Linux, with actionlint, zizmor, check-jsonschema and act on the PATH.
// It all runs in a network namespace with loopback alone.
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import bundleFirst from "../test/support/bundle-first.ts";
import { addComment } from "../test/support/github/comment-routes.ts";
import { TOKEN } from "../test/support/github/hub.ts";
import { openPull } from "../test/support/github/pull-request.ts";
import { startGitHub } from "../test/support/github/server.ts";
import { BUNDLE, createSandbox, type Files, type RunResult, type Sandbox } from "../test/support/sandbox.ts";
import { finds, startScriptedModel } from "../test/support/scripted-model.ts";
import { ROOT } from "./bundle-code.ts";
import { enterLoopbackNamespace } from "./real-agents/namespace.ts";

const WORKFLOWS = ".github/workflows";
const COPY = "acme/quorum@v0";
const OWN_ENDPOINT = { env: { OPENAI_COMPATIBLE_API_KEY: "dummy-key" } };

function tell(what: string, passed: boolean, { stdout, stderr }: RunResult): void {
  console.log(`${passed ? "ok    " : "FAILED"} ${what}`);
  if (passed) return;
  console.log(stdout + stderr);
  process.exitCode = 1;
}

const filesIn = (folder: string): string[] =>
  existsSync(join(ROOT, folder)) ? readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`) : [];
const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");

/** Whole workflows in the manual; a block without jobs is a fragment. */
function documentedWorkflows(): Files {
  const pages = ["README.md", ...filesIn("docs")].filter(
    (path) => path.endsWith(".md") && existsSync(join(ROOT, path)),
  );
  const blocks = pages.flatMap((page) =>
    [...read(page).matchAll(/^```ya?ml\n(.*?)^```/gms)]
      .filter(([, block]) => /^jobs:/m.test(block))
      .map(([, block], index) => [`${WORKFLOWS}/${page.replace(/\W/g, "-")}-${index + 1}.yml`, block]),
  );
  return Object.fromEntries(blocks);
}

async function lint(box: Sandbox): Promise<void> {
  await box.quorum(["init"], OWN_ENDPOINT);
  box.write({ [`${WORKFLOWS}/init-own-endpoint.yml`]: box.read(`${WORKFLOWS}/code-review.yml`) });
  await box.quorum(["init", "--force"]);
  await box.quorum(["init", "--push"]);
  box.write({ [`${WORKFLOWS}/init-folder.yml`]: box.read(`${WORKFLOWS}/commit-review.yml`) });
  await box.quorum(["init", "--push", "--force", "--uses", COPY]);
  box.write(Object.fromEntries(filesIn(WORKFLOWS).map((path) => [path.replace(/[^/]+$/, "own-$&"), read(path)])));
  box.write({ ...documentedWorkflows(), "action.yml": read("action.yml"), "dist/action.js": "" });

  const audited = await box.run(which.sync("zizmor"), ["--offline", "--strict-collection", "action.yml"]);
  tell("zizmor action.yml", audited.code === 0, audited);
  for (const name of readdirSync(join(box.root, WORKFLOWS))) {
    const path = `${WORKFLOWS}/${name}`;
    const audit = await box.run(which.sync("zizmor"), ["--offline", "--strict-collection", path]);
    tell(`zizmor ${name}`, audit.code === 0, audit);
    // As a local action, its inputs and outputs are checked against action.yml too.
    box.write({ [path]: box.read(path).replaceAll(COPY, "./") });
    const linted = await box.run(which.sync("actionlint"), [path]);
    tell(`actionlint ${name}`, linted.code === 0, linted);
  }
  // Gitea has no linter of its own and reads GitHub's syntax. In the tests, a real server makes a job of this file.
  box.write({ [WORKFLOWS]: null });
  await box.quorum(["init", "--host", "gitea"]);
  const forGitea = await box.run(which.sync("actionlint"), [".gitea/workflows/code-review.yml"]);
  tell("actionlint, for Gitea", forGitea.code === 0, forGitea);
}

async function lintForGitLab(box: Sandbox): Promise<void> {
  const starts = { "a new file": "", "branch pipelines": "stages: [build]\nunit:\n  stage: build\n  script: make\n" };
  for (const [name, text] of Object.entries(starts)) {
    box.write({ ".gitlab-ci.yml": text });
    const written = await box.quorum(["init", "--host", "gitlab"], text ? OWN_ENDPOINT : {});
    const schema = ["--builtin-schema", "vendor.gitlab-ci", "--data-transform", "gitlab-ci"];
    const checked = await box.run(which.sync("check-jsonschema"), [...schema, ".gitlab-ci.yml"]);
    tell(`GitLab's CI schema, for ${name}`, written.code === 0 && checked.code === 0, written.code ? written : checked);
  }
}

async function runUnderAct(box: Sandbox): Promise<void> {
  await box.quorum(["init", "--uses", COPY], OWN_ENDPOINT);
  box.commit({ "half.js": "export const half = (n) => n / 2;\n" });
  const github = await startGitHub(box);
  const model = await startScriptedModel(finds({ title: "Divides by zero", file: "half.js", line: 1 }));
  box.git("switch", "-q", "-c", "feature");
  box.commit({ "half.js": "export const half = (n) => n / 0;\n" });
  const pull = openPull(box, github);
  const job = pull.job({ persistCredentials: false });

  const action = join(box.folder, "action");
  cpSync(BUNDLE, join(action, "dist"), { recursive: true });
  for (const name of ["action.yml", "package.json"]) cpSync(join(ROOT, name), join(action, name));
  symlinkSync(which.sync("act"), join(box.bin, "act"));
  const args = [
    ...["pull_request", "--eventpath", job.env.GITHUB_EVENT_PATH, "--platform", "ubuntu-latest=-self-hosted"],
    ...["--local-repository", `${COPY}=${action}`, "--action-offline-mode"],
    ...["--no-cache-server", "--container-daemon-socket", "-", "--artifact-server-addr", "127.0.0.1"],
    ...["--secret", `GITHUB_TOKEN=${TOKEN}`, "--secret", "OPENAI_COMPATIBLE_API_KEY=dummy-key"],
    ...["--var", `OPENAI_COMPATIBLE_BASE_URL=${model.url}/v1`, "--var", "QUORUM_MODEL=one"],
    ...Object.entries(github.env).flatMap(([name, value]) => ["--env", `${name}=${value}`]),
  ];
  // Without an address of its own, act would look for the machine's Docker.
  const env = { ACT_DISABLE_VERSION_CHECK: "1", DOCKER_HOST: `unix://${join(box.folder, "no-docker.sock")}` };
  for (const what of ["posts one comment and one summary", "posts nothing more on a re-run"]) {
    const result = await box.run(join(box.bin, "act"), args, { cwd: job.workspace, env });
    const isPosted = pull.inline().length === 1 && pull.summaries().length === 1;
    tell(`act: the workflow of quorum init ${what}`, result.code === 0 && isPosted, result);
  }
  const commentEvent = join(box.folder, "comment.json");
  for (const body of ["/quorum", "Nice."]) {
    const comment = addComment(github, pull.number, "maintainer", body);
    const issue = { number: pull.number, pull_request: {} };
    box.write({ [commentEvent]: JSON.stringify({ action: "created", comment, issue }) });
    const asked = github.requests.length;
    const forComment = ["issue_comment", "--eventpath", commentEvent, ...args.slice(3)];
    const result = await box.run(join(box.bin, "act"), forComment, { cwd: job.workspace, env });
    const isCommand = body.startsWith("/");
    const isRight = pull.summaries().length === 2 && github.requests.length > asked === isCommand;
    tell(
      `act: the workflow of quorum init ${isCommand ? "answers a command" : "starts no job for other comments"}`,
      result.code === 0 && isRight,
      result,
    );
  }
  github.close();
  model.close();
}

enterLoopbackNamespace();
await bundleFirst();
for (const check of [lint, lintForGitLab, runUnderAct]) {
  const box = createSandbox({});
  await check(box).finally(box.remove);
}
