import { existsSync } from "node:fs";
import { appendFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { listOf } from "../../../base/text/text.ts";
import { TOKEN_KIND } from "../../../hosts/gitlab/variables.ts";
import { writeResult } from "../terminal/output.ts";
import { copyAction } from "./copy-action.ts";
import { gitLabJob, JOB_NAME, readPipeline, usesBranchPipelines, withJob } from "./gitlab-job.ts";
import type { Access } from "./pull-request-workflow.ts";
import { FAIL_ON_STEP } from "./workflow-parts.ts";

const FILE = ".gitlab-ci.yml";
const USUAL_FOLDER = ".gitlab/quorum";

/** Quorum is in no registry, so a job never names a package, an image or a project for it: it runs a committed copy. */
function folderOf(uses: string | undefined): string {
  const folder = uses === undefined ? USUAL_FOLDER : /^\.\/(\.?\w[\w.-]*(?:\/\.?\w[\w.-]*)*)$/.exec(uses)?.[1];
  if (folder) return folder;
  throw new QuorumError(
    `On GitLab, \`--uses\` cannot be "${uses}".`,
    "Name a folder of this repository: `./<folder>`.",
  );
}

/** `quorum init` on GitLab, where one file holds all jobs. It only ever adds to that file. */
export async function writeGitLabJob(root: string, uses: string | undefined, access: Access): Promise<void> {
  const [path, folder] = [join(root, FILE), folderOf(uses)];
  const cannotWrite = (error: unknown): never => {
    throw new QuorumError(`Cannot add the job to ${FILE}: ${messageOf(error)}.`, "Make it a writable file.");
  };
  const text = existsSync(path) ? await readFile(path, "utf8").catch(cannotWrite) : "";
  const pipeline = readPipeline(text);
  const job = gitLabJob(pipeline ?? {}, folder, access);
  if (pipeline && JOB_NAME in pipeline) {
    const notes = await provideCopy(root, folder).catch(cannotWrite);
    const advice = `To have it written afresh, delete that job and run this again.`;
    return writeResult([`${FILE} has a job \`${JOB_NAME}\`, and was left as it is. ${advice}`, ...notes].join("\n"));
  }
  const whole = pipeline && withJob(text, job);
  if (!pipeline || !whole) {
    throw new QuorumError(
      `${FILE} was left as it is, as ${pipeline ? "no job can be added at its end" : "it cannot be read as YAML in UTF-8"}.`,
      "Mend it, or move it aside, run this again and copy the job over.",
    );
  }
  const notes = await provideCopy(root, folder).catch(cannotWrite);
  await appendFile(path, whole.slice(text.length)).catch(cannotWrite);
  if (usesBranchPipelines(pipeline)) {
    notes.push(
      "Your jobs run in branch pipelines, so this one does too: on each push once a merge request is open, and on a pipeline that you start.",
    );
  }
  if ("include" in pipeline)
    notes.push(
      "Included files were not read. If they set `stages` or `workflow`, fit the job's stage and rule to them.",
    );
  const done = text ? `Added the job \`${JOB_NAME}\` to ${FILE}.` : `Wrote ${FILE}.`;
  const steps = nextSteps(folder, access).map((step, at) => `  ${at + 1}. ${step}`);
  await writeResult([done, ...notes, "Next:", ...steps].join("\n"));
}

async function provideCopy(root: string, folder: string): Promise<string[]> {
  const path = join(root, folder);
  if (existsSync(join(path, "action.yml"))) return [];
  if (existsSync(path))
    return [`It cannot run yet: copy Quorum's action.yml, package.json and dist/ to ${folder}, and commit them.`];
  await copyAction(path);
  return [`Copied Quorum, which is not published, to ${folder}. To update it, delete that folder and run this again.`];
}

function nextSteps(folder: string, { keys, named }: Access): string[] {
  const needed = named
    ? listOf([...keys, ...(named.variable ? [named.variable] : []), "QUORUM_MODEL"])
    : `${keys.length > 1 ? "at least one of " : ""}${listOf(keys)}`;
  return [
    `Create ${TOKEN_KIND} under Settings > Access tokens. If your plan has none, use a personal one of an account for Quorum.`,
    "Add it as GITLAB_TOKEN under Settings > CI/CD > Variables, masked and not protected: most branches get no protected variable.",
    `Add ${needed} in the same way.`,
    `Commit ${FILE} and ${folder}, then open a merge request.`,
    FAIL_ON_STEP,
  ];
}
