import { oneOf, optional, text } from "../options/option.ts";
import { API_KINDS } from "../providers.ts";

/** The inputs by which Ante PR Review names its reviewer. */
export const ANTE_OPTIONS = {
  provider: optional(oneOf(API_KINDS), {
    doors: ["pull-request"],
    scope: "user",
    description: "Seats this one API reviewer, whose key is in the step's `env`. For a panel, use `reviewers`.",
  }),
  model: optional(text, {
    doors: ["pull-request"],
    description: "The model of `provider`, or of the only reviewer. Without it, the provider's usual one.",
  }),
};
