import manifest from "../../package.json" with { type: "json" };

const expression = (text: string): string => `\${{ ${text} }}`;

/** The workflow of `quorum init --push`: one job lists the pushed commits, and a matrix reviews each on its own. */
export const pushWorkflow = (branch = "main"): string => `name: Quorum push review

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
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - id: list
        env:
          GITHUB_TOKEN: ${expression("github.token")}
        run: |
          commits=$(npx --yes --prefix "$RUNNER_TEMP" ${manifest.name}@${manifest.version} commits)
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
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: quorum-review/quorum@v0
        with:
          commit-sha: ${expression("matrix.commit.sha")}
          # A reviewer whose secret is not set is skipped. A draft fix needs two that agree.
          anthropic-api-key: ${expression("secrets.ANTHROPIC_API_KEY")}
          openai-api-key: ${expression("secrets.OPENAI_API_KEY")}
          gemini-api-key: ${expression("secrets.GEMINI_API_KEY")}
`;
