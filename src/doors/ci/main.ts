import { variable } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import { readActionContext } from "../../hosts/github/actions/context.ts";
import { outputsOf } from "../../hosts/github/actions/outputs.ts";
import { explain, fail, setOutputs } from "../../hosts/github/actions/runner.ts";

async function runAction(): Promise<void> {
  const context = await readActionContext(process.env, variable(process.env, "GITHUB_WORKSPACE") ?? process.cwd());
  const { inputs, env, eventName, event } = context;
  if (inputs["commit-sha"] || variable(env, "QUORUM_COMMIT_SHA") || eventName === "push") {
    const { runPush } = await import("../../flows/push/run-push.ts");
    return runPush(context);
  }
  if (event.pull_request) {
    const { runPullRequest } = await import("../../flows/pull-request/run-in-ci.ts");
    return runPullRequest(context);
  }
  throw new QuorumError(
    `Quorum finds nothing to review in ${eventName ? `a \`${eventName}\` event` : "a run without an event"}.`,
    "Run it on `pull_request`, `pull_request_target` or `push`, or give it a `commit-sha`.",
  );
}

runAction().catch((error) => {
  fail(explain(error));
  setOutputs(process.env, outputsOf([]));
});
