# Generated from the option table by `npm run generate`.
name: Quorum review
description: Reviews pull requests and pushes with several models, keeps what holds up, and never repeats itself.
branding:
  icon: check-circle
  color: purple
inputs:
  reviewers:
    description: "Who reviews: `kind` or `kind:model`. With none named, up to three that Quorum finds."
  backup-model:
    description: "`kind:model` entries: the model that takes over when that kind's is overloaded or out of quota."
  lens:
    description: "Lenses to run as separate passes: `code`, `security` or `comments`. With none named, one pass carries all three."
  effort:
    description: "How hard the models think. From `medium` up they may read other files. One of min, low, medium, high,
      xhigh or max. Default: medium."
  prompt:
    description: Added to the review instructions. Every source adds its own.
  prompt-file:
    description: Replaces the review instructions. The reply format and the data fence stay.
  language:
    description: The language in which reviewers write their findings, such as `Japanese` or `pt-BR`.
  context-file:
    description: Project notes for every reviewer, or as `reviewer=file` for one alone.
  exclude:
    description: Files that no reviewer sees, and that the built-in checks skip too. Every source adds its own. A pattern
      without a slash matches in any folder.
  max-diff-lines:
    description: "Past this many changed lines, the riskiest files are reviewed and the rest listed. A push skips the
      commit. Default: 4000 for a pull request, 5000 for a push."
  force:
    description: "Lifts the limits on changed lines, file size and minified files. Default: false."
  timeout:
    description: "How long one call to a reviewer may take. At the gate, how long the whole review may take. Default: 600."
  idle-timeout:
    description: How long a model's reply may fall silent once it has begun. If unset, half the timeout and at least 360.
  concurrency:
    description: "How many calls each reviewer gets at once. Default: 8."
  max-cost:
    description: The most that one review may cost. The riskiest files go first, and the rest are listed.
  price:
    description: "`kind:model=INPUT/OUTPUT` entries, in dollars for a million tokens: the price of a model that Quorum does
      not know, or knows wrongly."
  min-votes:
    description: "Keeps findings that this many reviewers found or confirmed, and those of the built-in checks. Default: 1."
  min-severity:
    description: "Hides and counts lesser findings, except those that reach `fail-on` or come from a built-in check. One of
      critical, warning or info. Default: info."
  fail-on:
    description: "Fails on a finding of this severity or above. One of critical, warning, info or never. Default: never."
  strict:
    description: Fails unless a model reviewed everything that needs a review. Unset, an incomplete review fails wherever
      `fail-on` is not `never`, and choosing `checks` is complete. `false` (`--no-strict`) lets it pass.
  plan:
    description: "The planner, which gives each file of a large change a focus, in one more round of calls. Default: false."
  impact:
    description: "The call graph, which finds callers, certain breaks and the definitions that a change uses. Default: true."
  cross-check:
    description: "The second look at findings that have one vote. Default: true."
  explore:
    description: "Reading beyond the change. When it is off, reviewers get only the hunks and the call sites. Default: true."
  prove:
    description: "Has a reviewer write a failing test for each warning or worse, and runs it in a sandbox. Default: false."
  prove-timeout:
    description: "How long one run of a proof's test may take. Default: 120."
  cache:
    description: "The cache of valid replies. Default: true."
  codex-sandbox:
    description: The sandbox of Codex, which is `read-only` unless you name another. One of read-only, workspace-write or
      danger-full-access.
  gemini-model:
    description: The model of Gemini CLI at the gate, and of Agy on a push. Empty lets the agent choose.
  host:
    description: The kind of code host; `gitea` is Forgejo too. By default the CI or the remote tells. One of github, gitlab
      or gitea.
  github-token:
    description: The token that reads from and posts to GitHub. In a workflow, the workflow's own.
    default: ${{ github.token }}
  gitea-token:
    description: The token for Gitea or Forgejo. In their Actions, the job's own by default.
  provider:
    description: Seats this one API reviewer, whose key is in the step's `env`. For a panel, use `reviewers`. One of
      anthropic, openai, gemini, vertex, xai, openrouter, azure, bedrock, ollama or openai-compatible.
  model:
    description: The model of `provider`, or of the only reviewer. Without it, the provider's usual one.
  max-comments:
    description: "The most inline comments that one run posts, best supported first. The rest go into the summary. Default: 15."
  skip-drafts:
    description: "In CI, leave a draft pull request unreviewed. A required check still reviews a fork's. Default: false."
  skip-labels:
    description: In CI, leave a pull request with one of these labels unreviewed. A required check still reviews a fork's.
  commit-sha:
    description: Reviews this commit against its first parent, under any event. Without it, the commits of the push.
  max-commits:
    description: "How many commits of a push are reviewed. The newest go first, and the rest get only the built-in checks.
      Default: 20."
  exclude-paths:
    description: Files that no reviewer sees, as git pathspecs in `:!path` form, one a line.
  skip-message-patterns:
    description: "Keeps a commit from the models if its subject matches one of these shell globs, one a line. `Merge*`
      matches only merges. Default: Merge*."
  skip-author-patterns:
    description: Skips a commit whose author's name matches one of these shell globs, one a line.
  min-severity-for-issue:
    description: "A commit gets an issue when it has a finding of this severity or above. One of critical, warning or info.
      Default: warning."
  issue-label:
    description: "The issue's label, created if missing. Default: ai-review."
  issue-title-prefix:
    description: "Opens the issue's title. The short SHA and a summary follow. Default: [AI Review]."
  min-models-for-fix-pr:
    description: "How many reviewers must find a problem with high confidence for a draft fix. `0` turns fixes off. Default: 2."
  fix-pr-title-prefix:
    description: "Opens the draft fix's title. The short SHA follows. Default: [AI Fix] Suggested fixes for."
  fix-branch-prefix:
    description: "Opens the name of the draft fix's branch. The short SHA follows. Default: ai-fix/."
  base-branch:
    description: The base of the draft fix. Without it, the pushed branch.
  fix-check-command:
    description: A shell command that must pass on a patched copy, without credentials, before a fix is offered.
  anthropic-api-key:
    description: Seats Anthropic's API, as `claude`.
  openai-api-key:
    description: Seats OpenAI's API, as `openai`.
  gemini-api-key:
    description: Seats the Gemini API, as `gemini`, unless Agy has that seat.
  claude-code-oauth-token:
    description: Seats Claude Code, as `claude`. `claude setup-token` makes one.
  codex-access-token:
    description: Seats Codex, as `openai`, with this `CODEX_ACCESS_TOKEN`.
  codex-auth-json:
    description: Seats Codex, as `openai`, with this text of its `auth.json`.
  grok-auth-json:
    description: Seats Grok, as `grok`, with this text of its `auth.json`.
  agy-auth-json:
    description: Seats Agy, as `gemini`, with this text of `.gemini/jetski-standalone-oauth-token`.
  codex-home:
    description: Seats Codex with a `CODEX_HOME` that the runner keeps between jobs. Quorum never removes it.
  grok-home:
    description: Seats Grok with a `GROK_HOME` that the runner keeps between jobs. Quorum never removes it.
  agy-home:
    description: Seats Agy with a home folder that the runner keeps between jobs. Quorum never removes it.
  claude-auth:
    description: "`api` uses the key, `cli` uses Claude Code. `auto` prefers Claude Code when its credential is given. One
      of auto, api or cli. Default: auto."
  openai-auth:
    description: "`api` uses the key, `cli` uses Codex. `auto` prefers Codex when its credential is given. One of auto, api
      or cli. Default: auto."
  grok-auth:
    description: "`auto` seats Grok when its credential is given. `cli` also uses a sign-in that is on the runner. One of
      auto or cli. Default: auto."
  agy-auth:
    description: "`auto` seats Agy when its credential is given. `cli` also uses a sign-in that is on the runner. One of
      auto or cli. Default: auto."
  install-cli-tools:
    description: "Installs a seated agent that is missing, from its maker and at a pinned version, for this run alone.
      Default: true."
  node-version:
    description: The version of Node.js for an agent that Quorum installs. Without it, the runner's own.
  claude-cli-path:
    description: Where `claude` is, if not on the PATH.
  codex-cli-path:
    description: Where `codex` is, if not on the PATH.
  grok-cli-path:
    description: Where `grok` is, if not on the PATH.
  agy-cli-path:
    description: Where `agy` is, if not on the PATH.
  claude-model:
    description: The model of the `claude` reviewer. Empty lets an agent choose.
  openai-model:
    description: The model of the `openai` reviewer. Empty lets an agent choose.
  grok-model:
    description: The model of the `grok` reviewer. Empty lets an agent choose.
  claude-context-file:
    description: Project notes for the `claude` reviewer alone.
  openai-context-file:
    description: Project notes for the `openai` reviewer alone.
  gemini-context-file:
    description: Project notes for the `gemini` reviewer alone.
  grok-context-file:
    description: Project notes for the `grok` reviewer alone.
outputs:
  reviewed:
    description: "`true` if a review was had, `false` if it was skipped or failed."
  skip-reason:
    description: Why nothing was reviewed, if it was skipped.
  diff-line-count:
    description: Added and deleted lines, in the files that were not excluded.
  critical-count:
    description: Critical findings, after merging.
  warning-count:
    description: Warnings, after merging.
  info-count:
    description: Findings of severity `info`, after merging.
  issue-url:
    description: The issue of the pushed commit, if it has one.
  fix-pr-url:
    description: The draft fix of the pushed commit, if it has one.
  provider-successes:
    description: Reviewers that gave a valid review, comma-separated.
  provider-failures:
    description: Reviewers that failed, comma-separated.
  provider-skips:
    description: Reviewers that were not seated for want of a credential, comma-separated.
  status:
    description: "For a pull request: `reviewed`, `partial`, `checks-only`, `skipped` or `failed`."
  summary-url:
    description: The summary comment of the pull request, if it has one.
runs:
  using: node24
  main: dist/action.js
