import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../src/base/collections.ts";
import type { Sandbox } from "../../test/support/sandbox.ts";
import { type Call, completion, type Scripted } from "../../test/support/scripted-model.ts";
import { QUORUM } from "../support/measure.ts";

export type Tool = {
  name: string;
  command: string[];
  env: Record<string, string>;
  /** The shortest valid way to say that nothing is wrong. */
  answer: (call: Call) => Scripted | undefined;
};

const MODEL = "gpt-4o";

/** Open Code Review needs git 2.41, and PR-Agent Python 3.12; both come from conda-forge. */
export function installPeers(folder: string): void {
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { stdio: "inherit" });
  const conda = (name: string, ...packages: string[]) =>
    run("micromamba", "create", "-y", "-p", join(folder, name), "-c", "conda-forge", ...packages);
  if (!existsSync(join(folder, "git"))) conda("git", "git");
  if (!existsSync(join(folder, "ocr")))
    run(
      "npm",
      "install",
      "--ignore-scripts",
      "--prefix",
      join(folder, "ocr"),
      "@alibaba-group/open-code-review@1.12.4",
    );
  if (existsSync(join(folder, "pr-agent"))) return;
  conda("pr-agent", "python=3.12", "pip");
  run(join(folder, "pr-agent/bin/python"), "-m", "pip", "install", "pr-agent==0.49.0");
}

const taskDone = completion(
  {
    content: null,
    tool_calls: [{ id: "done", type: "function", function: { name: "task_done", arguments: '{"state":"DONE"}' } }],
  },
  "tool_calls",
);

/** It lets the model group a larger change's files, ten at most, and reviews each group in calls of its own. */
function answerOpenCodeReview(call: Call, groupSize: number): Scripted {
  if (call.body.tools?.length) return taskDone;
  if (!call.text.includes("file grouping")) return "Summary: Adjusts the code.\n\nIssues\n\n(none)";
  const files = [...call.text.matchAll(/^\[(\d+)\] /gm)].map(([, index]) => Number(index));
  return [...groupBy(files, (index) => Math.floor(index / groupSize)).values()].map((files) => ({
    label: "change",
    files,
  }));
}

/** Each tool with its default settings, reviewing the commit that is checked out. */
export function toolsFor(folder: string, url: string, box: Sandbox): Tool[] {
  const diff = join(box.folder, "change.diff");
  box.write({ [diff]: `${box.git("diff", "HEAD^", "HEAD")}\n` });
  const openCodeReview = (name: string, groupSize: number): Tool => ({
    name,
    command: [join(folder, "ocr/node_modules/.bin/ocr"), "review", "--commit", "HEAD"],
    env: {
      OCR_LLM_URL: `${url}/v1/chat/completions`,
      OCR_LLM_TOKEN: "dummy-key",
      OCR_LLM_MODEL: MODEL,
      OCR_USE_ANTHROPIC: "false",
      OCR_NO_UPDATE: "1",
      OCR_ENABLE_TELEMETRY: "0",
    },
    answer: (call) => answerOpenCodeReview(call, groupSize),
  });
  return [
    {
      name: "Quorum",
      command: [...QUORUM, "--commit", "HEAD", "--reviewer", `openai-compatible:${MODEL}`],
      env: { OPENAI_COMPATIBLE_BASE_URL: `${url}/v1`, OPENAI_COMPATIBLE_API_KEY: "dummy-key" },
      answer: () => undefined,
    },
    openCodeReview("Open Code Review", 10),
    openCodeReview("Open Code Review, file by file", 1),
    {
      name: "PR-Agent",
      command: [join(folder, "pr-agent/bin/pr-agent"), "--diff-file", diff, "review"],
      env: {
        OPENAI__KEY: "dummy-key",
        OPENAI__API_BASE: `${url}/v1`,
        CONFIG__MODEL: MODEL,
        LITELLM_LOCAL_MODEL_COST_MAP: "True",
        LITELLM_TELEMETRY: "False",
        TIKTOKEN_CACHE_DIR: join(folder, "pr-agent/lib/python3.12/site-packages/litellm/litellm_core_utils/tokenizers"),
      },
      answer: () =>
        "review:\n  estimated_effort_to_review_[1-5]: 1\n  relevant_tests: No\n  key_issues_to_review: []\n  security_concerns: No\n",
    },
  ];
}
