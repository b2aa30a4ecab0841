import { isDeepStrictEqual } from "node:util";
import { parseDocument } from "yaml";
import { quietly } from "../../../base/errors.ts";
import type { Access } from "./pull-request-workflow.ts";

export const JOB_NAME = "quorum";
const REPORT = "gl-code-quality-report.json";

/** Top-level keys that are no job. A name that starts with a dot is a template. */
const KEYWORD = /^(\.|(after_script|before_script|cache|default|image|services|stages|variables|workflow)$)/;
const MERGE_REQUEST_RULE = /merge_request|CI_MERGE_REQUEST_|MergeRequest-Pipelines/;

/** The settings in a .gitlab-ci.yml, after any `spec` header. Undefined if they cannot be read. */
export function readPipeline(text: string): Record<string, unknown> | undefined {
  const document = parseDocument(text.replace(/^spec:.*?^---\s*$/ms, ""), { uniqueKeys: false, logLevel: "silent" });
  const settings = document.errors.length === 0 && quietly(() => document.toJS({ maxAliasCount: -1 }) ?? {});
  return settings && typeof settings === "object" && !Array.isArray(settings) ? settings : undefined;
}

/**
 * Whether a project has jobs, and shows no sign of merge request pipelines. One job of that kind would start a second
 * pipeline without the others, and "Pipelines must succeed" would then look at that one alone.
 */
export const usesBranchPipelines = (pipeline: object): boolean =>
  Object.keys(pipeline).some((key) => !KEYWORD.test(key)) && !MERGE_REQUEST_RULE.test(rulesIn(pipeline));

/** The conditions under which jobs run, without those that keep a job out. */
function rulesIn(value: unknown): string {
  if (!value || typeof value !== "object" || Object(value).when === "never") return "";
  const parts = Object.entries(value).map(([key, inner]) =>
    ["if", "only", "template"].includes(key)
      ? JSON.stringify(inner).replace(/![=~] *\S+|\S+ *== *null/g, "")
      : rulesIn(inner),
  );
  return parts.join(" ");
}

/** The job that runs the copy of Quorum in `folder`, to go with this pipeline. */
export function gitLabJob(pipeline: Record<string, unknown>, folder: string, { named }: Access): string {
  const stages = [pipeline.stages ?? []].flat(9).filter((stage) => typeof stage === "string" && !stage.startsWith("."));
  const stage = stages.length === 0 || stages.includes("test") ? "test" : JSON.stringify(stages[0]);
  const rule = usesBranchPipelines(pipeline)
    ? "$CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS"
    : '$CI_PIPELINE_SOURCE == "merge_request_event"';
  const reviewer = named ? ` --reviewer "${named.kind}:$QUORUM_MODEL"` : "";
  return `${JOB_NAME}:
  stage: ${stage}
  image: node:22
  needs: []
  inherit:
    default: [tags]
  rules:
    - if: ${rule}
  interruptible: true
  resource_group: quorum-$CI_COMMIT_REF_SLUG # two runs at once could post a finding twice
  timeout: 30 minutes
  script:
    - node ${folder}/dist/quorum.cjs${reviewer} --format gitlab --output ${REPORT}
  artifacts:
    when: always
    reports:
      codequality: ${REPORT}
`;
}

/** The file with the job at its end, and every other byte as it was. Undefined if that would change anything else. */
export function withJob(text: string, job: string): string | undefined {
  if (text === "") return job;
  const gap = text.endsWith("\n") ? "\n" : "\n\n";
  const added = (gap: string): string => text + (gap + job).replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
  const wanted = { ...readPipeline(text), ...readPipeline(job) };
  // An empty line would become part of a block of text that ends the file and keeps its line breaks.
  return [gap, gap.slice(1)].map(added).find((whole) => isDeepStrictEqual(readPipeline(whole), wanted));
}
