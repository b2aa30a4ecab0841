import { existsSync } from "node:fs";
import { join } from "node:path";
import { isKnown } from "../shell/shell-state.ts";
import type { GitCall } from "./git-arguments.ts";
import { COMMIT } from "./play-commit.ts";
import type { Play } from "./stage.ts";

/** The commands that stop at a conflict, and what each keeps in the git folder until it is continued. */
const STATE = new Map([
  ["merge", ["MERGE_HEAD"]],
  ["rebase", ["rebase-merge", "rebase-apply"]],
  ["cherry-pick", ["CHERRY_PICK_HEAD", "REVERT_HEAD", "sequencer"]],
  ["revert", ["CHERRY_PICK_HEAD", "REVERT_HEAD", "sequencer"]],
  ["am", ["rebase-apply"]],
]);

/** Git takes any unambiguous start of an option's name. `git am` has three more ways to say it. */
export const isContinue = ({ name, args }: GitCall): boolean =>
  STATE.has(name) &&
  args.some(
    (arg) =>
      (arg.length >= 5 && "--continue".startsWith(arg)) ||
      (name === "am" && /^(--resolved$|--al|-[3iqsukmcn]*r)/.test(arg)),
  );

/** The only argument is one that only running the command would tell. */
export const mayContinue = ({ name, args }: GitCall): boolean =>
  STATE.has(name) && args.length === 1 && !args.every(isKnown);

export const isInProgress = (name: string, gitDir: string): boolean =>
  (STATE.get(name) ?? []).some((file) => existsSync(join(gitDir, file)));

/** `--continue` commits the index, as a bare `git commit` would. With nothing staged, it only moves on. */
export const CONTINUE: Play = {
  options: "",
  readsFiles: () => false,
  async play(step) {
    if (!isInProgress(step.call.name, step.staging.repo.gitDir)) return { ok: false };
    const played = await COMMIT.play(step);
    return played?.ok ? played : { ok: true };
  },
};
