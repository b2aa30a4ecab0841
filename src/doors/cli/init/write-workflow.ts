import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { unique } from "../../../base/collections.ts";
import { type Environment, variable } from "../../../base/environment.ts";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { readTextFile } from "../../../base/files/text-file.ts";
import { listOf } from "../../../base/text/text.ts";
import { tryGit } from "../../../git/git.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import { findKeys } from "../../../reviewers/find-reviewers.ts";
import { type Configuration, loadSettings } from "../../../settings/load-settings.ts";
import { type ApiKind, givenUrlVariable, PROVIDERS, variableOf } from "../../../settings/providers.ts";
import type { InitFlags } from "../commands/init.ts";
import { isInteractive, writeResult } from "../terminal/output.ts";
import { chooseHost } from "./choose-host.ts";
import { copyAction } from "./copy-action.ts";
import { GITEA_STEPS, giteaWorkflow, giteaWorkflowFolder, TOKEN_SECRET } from "./gitea-workflow.ts";
import { type Access, pullRequestWorkflow } from "./pull-request-workflow.ts";
import { pushWorkflow } from "./push-workflow.ts";
import { ACTION_FOLDER, type ActionSource, FAIL_ON_STEP, parseUses } from "./workflow-parts.ts";
import { writeGitLabJob } from "./write-gitlab-job.ts";

const USUAL_KINDS: readonly ApiKind[] = ["anthropic", "openai", "gemini"];

/** A file to write, and what the user must do next. */
type Plan = Readonly<{ name: string; text: string; action: ActionSource; steps: readonly string[] }>;

async function planWorkflow(repo: Repository, flags: InitFlags, host: string, access: Access): Promise<Plan> {
  const [forPush, isGitea] = [flags.push ?? false, host === "gitea"];
  const action = parseUses(flags.uses ?? (await chooseAction(repo)), isGitea);
  const plan = (name: string, text: string): Plan => ({
    name,
    text,
    action,
    steps: nextSteps(text, { forPush, isGitea }, action),
  });
  if (forPush) return plan(".github/workflows/commit-review.yml", pushWorkflow(action, await defaultBranch(repo)));
  if (isGitea) return plan(`${giteaWorkflowFolder(repo.root)}/code-review.yml`, giteaWorkflow(action, access));
  return plan(".github/workflows/code-review.yml", pullRequestWorkflow(action, access));
}

export async function writeWorkflow(flags: InitFlags): Promise<void> {
  const repo = await openRepository(process.cwd(), process.env);
  const given = { host: flags.host };
  const config = await loadSettings({ door: "terminal", cwd: process.cwd(), env: process.env, repo, given });
  const chosen = await chooseHost(repo, config);
  const host = chosen ?? "github";
  if (flags.push && host !== "github") {
    throw new QuorumError(
      "Quorum reviews pushed commits only on GitHub.",
      "Leave out `--push`, or add `--host github` if the repository is there.",
    );
  }
  const access = accessToUse(config);
  if (host === "gitlab") return writeGitLabJob(repo.root, flags.uses, access);
  await writePlan(repo, flags, await planWorkflow(repo, flags, host, access));
  if (!chosen && !flags.push)
    await writeResult(
      "No remote tells the code host, so this is for GitHub. For another, delete these files and add `--host gitlab` or `--host gitea`.",
    );
}

async function writePlan(repo: Repository, flags: InitFlags, { name, text, action, steps }: Plan): Promise<void> {
  const { push: forPush = false, force = false, host } = flags;
  const path = join(repo.root, name);

  const written = await readTextFile(path);
  const isCurrent = written?.replaceAll("\r\n", "\n") === text;
  const hasCopy = existsSync(join(repo.root, ACTION_FOLDER));
  // Deleting the copy is how one asks for an update of it, which must not cost the edits to the workflow.
  const wantsCopy = !force && !hasCopy && action.uses === ACTION_FOLDER && written?.includes(ACTION_FOLDER);
  const stays = isCurrent || wantsCopy;
  if (
    written !== undefined &&
    !stays &&
    !force &&
    !/^y(es)?$/i.test(await ask(`${name} exists. Overwrite it? [y/N] `))
  ) {
    const again = [
      forPush && "--push",
      "--force",
      host && `--host ${host}`,
      action.uses !== ACTION_FOLDER && `--uses ${action.uses}`,
    ];
    throw new QuorumError(
      `${name} exists, and was left as it is.`,
      `To overwrite it, run \`quorum init ${again.filter(Boolean).join(" ")}\`.`,
    );
  }
  const notes: string[] = [];
  try {
    await mkdir(dirname(path), { recursive: true });
    notes.push(...(await provideAction(action, repo)));
    if (!stays) await writeFile(path, text);
  } catch (error) {
    throw new QuorumError(`Cannot write ${name}: ${messageOf(error)}.`, "Make its folder writable.");
  }
  if (stays) return writeResult([`${name} ${isCurrent ? "is up to date" : "was left as it is"}.`, ...notes].join("\n"));
  if (hasCopy && action.uses === ACTION_FOLDER && notes.length === 0)
    notes.push(`The copy of Quorum in ${ACTION_FOLDER} stays. To update it, delete that folder and run this again.`);
  const numbered = steps.map((step, at) => `  ${at + 1}. ${step}`);
  await writeResult([`Wrote ${name}.`, ...notes, "Next:", ...numbered].join("\n"));
}

/** The action is not published, so it is the user's own copy on GitHub, or else one in the repository. */
async function chooseAction(repo: Repository): Promise<string> {
  if (existsSync(join(repo.root, ACTION_FOLDER))) return ACTION_FOLDER;
  const question = `Quorum's action is not published. Name your own copy on GitHub as <owner>/<repo>@<commit>,
or press Enter to put a copy in ${ACTION_FOLDER}: `;
  return (await ask(question)) || ACTION_FOLDER;
}

/** Copies the action if its usual folder is missing, and returns what the user must know. Overwrites nothing. */
async function provideAction({ uses, repository }: ActionSource, repo: Repository): Promise<string[]> {
  const folder = join(repo.root, uses);
  if (repository || existsSync(join(folder, "action.yml"))) return [];
  if (uses !== ACTION_FOLDER || existsSync(folder))
    return [`It cannot run yet: copy Quorum's action.yml, package.json and dist/ to ${uses}, and commit them.`];
  await copyAction(folder);
  return [
    `Copied Quorum's action, which is not published, to ${uses}. To update it, delete that folder and run this again.`,
    "To use a copy on GitHub instead, add `--force --uses <owner>/<repo>@<commit>`.",
  ];
}

function nextSteps(
  workflow: string,
  { forPush, isGitea }: Readonly<{ forPush: boolean; isGitea: boolean }>,
  { uses, repository }: ActionSource,
): string[] {
  const secrets = unique(workflow.match(/(?<=secrets\.)\w+/g) ?? []).filter((name) => name !== TOKEN_SECRET);
  const variables = unique(workflow.match(/(?<=vars\.)\w+/g) ?? []);
  const needsAll = variables.includes("QUORUM_MODEL");
  const several = `${needsAll ? "" : "at least one of "}the secrets ${listOf(secrets)}`;
  const which = secrets.length > 1 ? several : `the secret ${secrets[0]}`;
  return [
    isGitea
      ? `Add ${which} under Settings > Actions.`
      : `Add ${which} under Settings > Secrets and variables > Actions, or run \`gh secret set ${secrets[0]}\`.`,
    ...(variables.length > 0
      ? [`Add the variable${variables.length > 1 ? "s" : ""} ${listOf(variables)} in the same place.`]
      : []),
    ...(isGitea ? GITEA_STEPS : []),
    ...(forPush
      ? [
          'For draft fixes, turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions.',
        ]
      : []),
    `Commit the file and ${repository ? "push it" : `${uses} to the default branch`}${forPush ? "" : ", then open a pull request"}.`,
    ...(forPush ? [] : [FAIL_ON_STEP]),
  ];
}

/** The first of these variables that is set here, or else the first. */
const inUse = (names: readonly string[], env: Environment): string[] =>
  [...names.filter((name) => variable(env, name)), ...names].slice(0, 1);

/** The names of the variables that are set here. Their values never enter the file. */
function accessToUse(config: Configuration): Access {
  const found = findKeys(config);
  const offered = found.filter(({ isOffered }) => isOffered);
  const kinds = (offered.length > 0 ? offered : found).map(({ seat }) => seat.kind as ApiKind);
  // An Entra token would have expired before the first run.
  const keyOf = (kind: ApiKind): string[] =>
    inUse(
      PROVIDERS[kind].keyVariables.filter((name) => !name.endsWith("_AD_TOKEN")),
      config.env,
    );
  const ready = kinds.filter((kind) => PROVIDERS[kind].defaultModel);
  const [kind] = kinds;
  if (!kind || ready.length > 0) return { keys: (kind ? ready : USUAL_KINDS).flatMap(keyOf) };

  const { requiredVariable, placeVariables = [] } = PROVIDERS[kind];
  const isSet = (name: string): boolean => Boolean(variable(config.env, name));
  const url = givenUrlVariable(kind, config.env);
  const place = placeVariables.find(isSet) ?? url ?? requiredVariable ?? variableOf(kind, "BASE_URL");
  // A job's log shows the repository's variables, and a query may hold a secret.
  const isSecret = variable(config.env, place)?.includes("?");
  const keys = [...keyOf(kind), ...[variableOf(kind, "HEADERS")].filter(isSet), ...(isSecret ? [place] : [])];
  return { keys, named: { kind, variable: isSecret ? undefined : place } };
}

async function defaultBranch(repo: Repository): Promise<string | undefined> {
  const remote = await tryGit(repo, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"]);
  return remote?.replace(/^origin\//, "") ?? tryGit(repo, ["symbolic-ref", "--short", "HEAD"]);
}

/** The answer is empty when nobody is there to give one. */
async function ask(question: string): Promise<string> {
  if (!isInteractive()) return "";
  process.stderr.write(question);
  const lines = createInterface({ input: process.stdin, terminal: false });
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value.trim();
}
