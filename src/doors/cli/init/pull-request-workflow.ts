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
    types: [opened, synchronize, reopened, ready_for_review]
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]
  merge_group:

permissions: {}

jobs:
  review:
    # A comment's job needs a name of its own. Under the name of a required check, it would pass for that check.
    name: ${expression("github.event.comment && 'Answer' || 'Review'")}
    # Of the comments, only people's replies, commands and dismissals start it. Quorum then checks for write access.
    if: >-
      !github.event.comment || github.event.comment.user.type != 'Bot' && (
        github.event.comment.in_reply_to_id ||
        (github.event.pull_request || github.event.issue.pull_request) &&
        (contains(github.event.comment.body, '/quorum') || startsWith(github.event.comment.body, '👎'))
      )
    # A new push ends the job before it. Everything else waits its turn.
    concurrency:
      group: quorum-${expression("github.event.pull_request.number || github.event.issue.number || github.sha")}
      cancel-in-progress: ${expression("github.event.action == 'synchronize' && github.run_attempt == 1")}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read # with \`write\`, Quorum also resolves the threads of fixed findings
      pull-requests: write # the review and its summary
      issues: read # the issues that a pull request closes
      actions: write # runs a required check again after a dismissal; without \`fail-on\`, you can remove it
    steps:
${reviewSteps(action, access)}
`;
