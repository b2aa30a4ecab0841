import { type ActionSource, CHECKOUT_STEP, expression, quorumStep, secretLine } from "./workflow-parts.ts";

const RELEASE_FOLDER = ".quorum-release";

const releaseCheckout = ({ repository, ref }: ActionSource): string => `
      # The command comes from the same release as the action below, and needs no install.
${CHECKOUT_STEP}
          repository: ${repository}
          ref: ${JSON.stringify(ref)}
          path: ${RELEASE_FOLDER}`;

/** The workflow of `quorum init --push`: one job lists the pushed commits, and a matrix reviews each on its own. */
export const pushWorkflow = (action: ActionSource, branch = "main"): string => `name: Quorum push review

on:
  push:
    branches: [${JSON.stringify(branch.replace(/[+!]/g, "\\$&"))}]

permissions: {}

jobs:
  commits:
    name: List the commits
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    outputs:
      commits: ${expression("steps.list.outputs.commits")}
    steps:
${CHECKOUT_STEP}
          fetch-depth: 0${action.repository ? releaseCheckout(action) : ""}
      - id: list
        env:
          GITHUB_TOKEN: ${expression("github.token")}
        run: |
          commits=$(node ${action.repository ? RELEASE_FOLDER : action.uses}/dist/quorum.cjs commits)
          echo "commits=$commits" >> "$GITHUB_OUTPUT"

  review:
    name: Review ${expression("matrix.commit.sha")}
    needs: commits
    if: needs.commits.outputs.commits != '[]'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # the branch of a draft fix
      issues: write # the issue of a faulty commit
      pull-requests: write # the draft fix
    # Two runs for one commit could each open its issue.
    concurrency: quorum-${expression("matrix.commit.sha")}
    strategy:
      fail-fast: false
      max-parallel: 5
      matrix:
        commit: ${expression("fromJSON(needs.commits.outputs.commits)")}
    steps:
${CHECKOUT_STEP}
${quorumStep(action)}
        with:
          commit-sha: ${expression("matrix.commit.sha")}
          # A reviewer whose secret is not set is skipped. A draft fix needs two that agree.
${secretLine("anthropic-api-key", "ANTHROPIC_API_KEY")}
${secretLine("openai-api-key", "OPENAI_API_KEY")}
${secretLine("gemini-api-key", "GEMINI_API_KEY")}
`;
