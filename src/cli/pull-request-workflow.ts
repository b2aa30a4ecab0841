const expression = (text: string): string => `\${{ ${text} }}`;

/** An endpoint of one's own has no usual address or model, so the repository's variables name them. */
const OWN_ENDPOINT = `
          OPENAI_COMPATIBLE_BASE_URL: ${expression("vars.OPENAI_COMPATIBLE_BASE_URL")}
        with:
          provider: openai-compatible
          model: ${expression("vars.QUORUM_MODEL")}`;

// An environment would log a deployment for each review, and its branch rules cannot guard a pull request's run.
const secretLine = (name: string): string =>
  `          ${name}: ${expression(`secrets.${name}`)} # zizmor: ignore[secrets-outside-env]`;

/** The workflow of `quorum init`, which hands the action the secrets of these names. */
export const pullRequestWorkflow = (keys: readonly string[]): string => `name: Quorum review

on:
  pull_request:
    types: [opened, synchronize, reopened]

permissions: {}

# A new push ends the review of the one before.
concurrency:
  group: quorum-${expression("github.event.pull_request.number")}
  cancel-in-progress: true

jobs:
  review:
    name: Review
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read # with \`write\`, Quorum also resolves the threads of fixed findings
      pull-requests: write # the review and its summary
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      # The tag follows Quorum's releases. To hold it still, put a commit's SHA in its place.
      - uses: quorum-review/quorum@v0 # zizmor: ignore[unpinned-uses]
        env:
${keys.map(secretLine).join("\n")}${keys.includes("OPENAI_COMPATIBLE_API_KEY") ? OWN_ENDPOINT : ""}
`;
