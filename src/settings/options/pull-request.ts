import { ANTE_OPTIONS } from "../replaced-tools/ante.ts";
import { COMMAS_OR_LINES, listType, oneOf, option, optional, text, wholeNumber, yesOrNo } from "./option.ts";

export const PULL_REQUEST_OPTIONS = {
  host: optional(oneOf(["github", "gitlab", "gitea"]), {
    doors: ["pull-request"],
    flag: "--host <name>",
    scope: "user",
    description: "The kind of code host; `gitea` is Forgejo too. By default the CI or the remote tells.",
  }),
  githubToken: optional(text, {
    doors: ["pull-request", "push"],
    variables: ["GITHUB_TOKEN", "GH_TOKEN"],
    scope: "run",
    secret: true,
    description: "The token that reads from and posts to GitHub. In a workflow, the workflow's own.",
  }),
  gitlabToken: optional(text, {
    // Not the pull request door, which would make it an input of the action.
    doors: ["terminal"],
    variables: ["GITLAB_TOKEN"],
    scope: "run",
    secret: true,
    description: "The token that reads from and posts to GitLab. It needs the scope `api`.",
  }),
  giteaToken: optional(text, {
    doors: ["pull-request"],
    variables: ["GITEA_TOKEN"],
    scope: "run",
    secret: true,
    description: "The token for Gitea or Forgejo. In their Actions, the job's own by default.",
  }),
  ...ANTE_OPTIONS,
  maxComments: option(wholeNumber(0), {
    doors: ["pull-request"],
    default: 15,
    description: "The most inline comments that one run posts, best supported first. The rest go into the summary.",
  }),
  skipDrafts: option(yesOrNo, {
    doors: ["pull-request"],
    default: false,
    description: "In CI, leave a draft pull request unreviewed. A required check still reviews a fork's.",
  }),
  skipLabels: option(listType(text, COMMAS_OR_LINES), {
    doors: ["pull-request"],
    default: [],
    description:
      "In CI, leave a pull request with one of these labels unreviewed. A required check still reviews a fork's.",
  }),
};
