import { type ActionSource, CHECKOUT_STEP, expression, quorumStep, secretLine } from "./workflow-parts.ts";

/** An endpoint of one's own has no usual address or model, so the repository's variables name them. */
const OWN_ENDPOINT = `
          OPENAI_COMPATIBLE_BASE_URL: ${expression("vars.OPENAI_COMPATIBLE_BASE_URL")}
        with:
          provider: openai-compatible
          model: ${expression("vars.QUORUM_MODEL")}`;

/** The workflow of `quorum init`, which hands the action the secrets of these names. */
export const pullRequestWorkflow = (action: ActionSource, keys: readonly string[]): string => `name: Quorum review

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
${CHECKOUT_STEP}
${quorumStep(action)}
        env:
${keys.map((key) => secretLine(key)).join("\n")}${keys.includes("OPENAI_COMPATIBLE_API_KEY") ? OWN_ENDPOINT : ""}
`;
