import { unique } from "../../base/collections.ts";
import type { PullRequest } from "../../hosts/host.ts";

/** A closing keyword of any host, and an issue's number, alone or after its repository's name or address. */
const CLOSES =
  /\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?):? +(?:issue +)?(?:([\w./-]{1,200})?#|(https?:\/\/\S{1,300}?)(?:\/-)?\/issues\/)([1-9]\d{0,9})\b/gi;
/** Templates hold examples in comments, and a host closes nothing from code. */
const NOT_PROSE = /<!--[\s\S]*?(?:-->|$)|```[\s\S]*?(?:```|$)|`[^`\n]*`/g;
const MOST_ISSUES = 3;

/** The issues of this repository that the description closes, as text for the reviewers. */
export async function readIntent({ body, remote, readIssue }: PullRequest): Promise<string> {
  const names = [remote.repository, `${remote.serverUrl}/${remote.repository}`].map((name) => name.toLowerCase());
  const numbers = [...body.replace(NOT_PROSE, " ").matchAll(CLOSES)].flatMap(([, name, address, number]) =>
    names.includes((name ?? address ?? remote.repository).toLowerCase()) ? Number(number) : [],
  );
  const texts = unique(numbers)
    .slice(0, MOST_ISSUES)
    .map(async (number) => {
      const issue = await readIssue(number);
      return issue ? `#${number}: ${issue.title}\n\n${issue.body}`.trim() : [];
    });
  return (await Promise.all(texts)).flat().join("\n\n");
}
