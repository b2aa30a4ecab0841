import type { Environment } from "../../base/environment.ts";
import { analyzeImpact } from "../../code/call-graph.ts";
import { isOtherSource, languageOf } from "../../code/languages/languages.ts";
import { openImpactThread } from "../../code/thread.ts";
import type { Impact } from "../../finding/impact.ts";
import { withChange } from "../../git/change/change.ts";
import { versionsOf } from "../../git/change/changed-files.ts";
import { type ChangeChoice, chooseChange } from "../../git/change/choose-change.ts";
import { diffContents, readContents } from "../../git/change/file-diff.ts";
import { MAX_FILE_BYTES } from "../../git/change/limits.ts";
import { openRepository } from "../../git/repository.ts";

export type ImpactOptions = ChangeChoice &
  Readonly<{
    /** A folder in the repository. The current one by default. */
    cwd?: string | undefined;
    /** The variables that git runs with. Those of the process by default. */
    env?: Environment | undefined;
  }>;

/** What a change touches, who calls it, and what it certainly breaks. No model is asked. */
export async function findImpact(options: ImpactOptions = {}): Promise<Impact> {
  const spec = chooseChange(options);
  const repo = await openRepository(options.cwd ?? process.cwd(), options.env ?? process.env);
  // The thread starts while git works.
  const thread = openImpactThread();
  thread.warmUp([]);
  return withChange(repo, spec, async (change) => {
    const code = change.files.filter((file) =>
      versionsOf(file).some(({ path }) => languageOf(path) || isOtherSource(path)),
    );
    const large = code.filter((file) => versionsOf(file).some(({ size }) => size > MAX_FILE_BYTES));
    const { text, binary, unloaded } = await readContents(
      change.repo,
      code.filter((file) => !large.includes(file)),
    );
    const impact = await analyzeImpact(thread.indexOf(change), await diffContents(change.repo, text));
    const unread = [
      ...large.map(({ path }) => ({ file: path, reason: "it is larger than 1 MB" })),
      ...unloaded.map(({ path }) => ({ file: path, reason: "the change is too large" })),
      ...binary.map(({ path }) => ({ file: path, reason: "it is binary" })),
    ];
    return { ...impact, unanalysed: [...impact.unanalysed, ...unread] };
  }).finally(thread.close);
}
