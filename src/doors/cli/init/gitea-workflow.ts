import { existsSync } from "node:fs";
import { join } from "node:path";
import { SCOPES } from "../../../hosts/gitea/variables.ts";
import { type Access, reviewSteps } from "./pull-request-workflow.ts";
import { type ActionSource, expression } from "./workflow-parts.ts";

const FOLDERS = [".forgejo/workflows", ".gitea/workflows", ".github/workflows"];

/** Gitea forbids a secret's name to start with `GITEA_`. */
export const TOKEN_SECRET = "QUORUM_TOKEN";

/** The server reads only the first of these folders that exists, so a new one would turn the others' workflows off. */
export const giteaWorkflowFolder = (root: string): string =>
  FOLDERS.find((folder) => existsSync(join(root, folder))) ?? ".gitea/workflows";

export const GITEA_STEPS = [
  "Turn on Actions in the repository's settings. Under `runs-on`, name the label of a runner that has Node 24.",
  `Quorum posts with the job's own token. To post as another account, create a token with ${SCOPES}, and add it as the secret ${TOKEN_SECRET}.`,
];

/** Each server looks for `owner/repo` somewhere else, where that name may be a stranger's. */
const withServer = (action: ActionSource): ActionSource =>
  action.repository && !action.uses.includes("://") ? { ...action, uses: `https://github.com/${action.uses}` } : action;

/** The workflow of `quorum init` for Gitea and Forgejo. */
export const giteaWorkflow = (action: ActionSource, access: Access): string => `name: Quorum review

on:
  pull_request:
    types: [opened, synchronize, reopened]
  issue_comment:
    types: [created]

# A new push ends the review of the one before, on a server that supports this.
concurrency:
  group: quorum-${expression("github.event_name")}-${expression("github.event.pull_request.number || github.event.issue.number")}
  cancel-in-progress: ${expression("github.event_name == 'pull_request'")}

jobs:
  review:
    name: Review
    if: github.event_name == 'pull_request' || contains(github.event.comment.body, '/quorum')
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      issues: write # the summary
      pull-requests: write # the review
    steps:
${reviewSteps(withServer(action), access, [`GITEA_TOKEN: ${expression(`secrets.${TOKEN_SECRET} || github.token`)}`]).replace(/ # zizmor.*/g, "")}
`;
