import { type ActionSource, CHECKOUT_STEP, expression, quorumStep, secretLine } from "./workflow-parts.ts";

/** What the action needs to reach its reviewers. `named` is a kind that has no usual address or model. */
export type Access = Readonly<{
  keys: readonly string[];
  named?: Readonly<{ kind: string; variable: string | undefined }>;
}>;

/** The repository's variables say where the endpoint is, and which model to ask. */
const namedReviewer = ({
  kind,
  variable,
}: NonNullable<
  Access["named"]
>): string => `${variable ? `\n          ${variable}: ${expression(`vars.${variable}`)}` : ""}
        with:
          provider: ${kind}
          model: ${expression("vars.QUORUM_MODEL")}`;

/** The default checkout holds the pull request's edits, so an edited copy of the action would run with the keys. */
const TRUSTED_REF = `
          # Quorum runs from this checkout and gets your keys. Never check out the pull request here.
          ref: ${expression("github.event.repository.default_branch")}`;

/** The checkout and the action, which gets the secrets of these names. `variables` are more lines of its `env`. */
export function reviewSteps(action: ActionSource, { keys, named }: Access, variables: readonly string[] = []): string {
  const env = [...variables.map((line) => `          ${line}`), ...keys.map((key) => secretLine(key))];
  return `${CHECKOUT_STEP}${action.repository ? "" : TRUSTED_REF}
${quorumStep(action)}
        env:
${env.join("\n")}${named ? namedReviewer(named) : ""}`;
}

/** The workflow of `quorum init` for GitHub. */
export const pullRequestWorkflow = (action: ActionSource, access: Access): string => `name: Quorum review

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
${reviewSteps(action, access)}
`;
