import { SEVERITIES } from "../../finding/report.ts";
import { CLAUDE_CODE_REVIEWER_OPTIONS } from "../replaced-tools/claude-code-reviewer.ts";
import { oneOf, option, wholeNumber } from "./option.ts";

export const GATE_OPTIONS = {
  blockOn: option(oneOf([...SEVERITIES, "never"]), {
    default: "warning",
    doors: ["gate"],
    description:
      "The gate blocks on a finding of this severity or above. With `never` it only advises. A proven secret or conflict marker always blocks.",
  }),
  maxReviews: option(wholeNumber(0), {
    default: 2,
    doors: ["gate"],
    description:
      "Blocks in a row before the commit is let through. A proven secret or conflict marker never gets through.",
  }),
  onError: option(oneOf(["allow", "deny"]), {
    default: "allow",
    doors: ["gate"],
    description: "What happens to a commit when no review could be had. The user is told either way.",
  }),
  ...CLAUDE_CODE_REVIEWER_OPTIONS,
};
