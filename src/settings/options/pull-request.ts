import { API_KINDS } from "../providers.ts";
import { oneOf, option, optional, text, wholeNumber } from "./option.ts";

export const PULL_REQUEST_OPTIONS = {
  githubToken: optional(text, {
    doors: ["pull-request", "push"],
    variables: ["GITHUB_TOKEN", "GH_TOKEN"],
    scope: "run",
    secret: true,
    description: "The token that reads from and posts to GitHub. In a workflow, the workflow's own.",
  }),
  provider: optional(oneOf(API_KINDS), {
    doors: ["pull-request"],
    scope: "user",
    description: "Seats this one API reviewer, whose key is in the step's `env`. For a panel, use `reviewers`.",
  }),
  model: optional(text, {
    doors: ["pull-request"],
    description: "The model of `provider`, or of the only reviewer. Without it, the provider's usual one.",
  }),
  maxComments: option(wholeNumber(0), {
    doors: ["pull-request"],
    default: 15,
    description: "The most inline comments that one run posts, best supported first. The rest go into the summary.",
  }),
};
