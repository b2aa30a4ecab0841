import { runGit } from "../../../git/git.ts";
import { inDoubt, isKnown } from "../shell/shell-state.ts";
import { has, spelledOut } from "./git-arguments.ts";
import { listFiles, type Play, type Played, refuseTooMuch, type Step, stageFiles } from "./stage.ts";

/** Failures that come from the paths. Any other, such as a filter that the hook cannot start, may be ours alone. */
const BAD_PATHS =
  /did not match|are ignored by|outside (of your|repository)|beyond a symbolic link|in (unpopulated )?submodule/;

export const ADD: Play = {
  options: `A,all u,update f,force v,verbose n,dry-run N,intent-to-add ignore-removal ignore-errors ignore-missing
    renormalize refresh sparse warn-embedded-repo chmod=`,
  readsFiles: () => true,
  async play(step) {
    const { args } = step;
    const flags = spelledOut(args);
    if (!flags.every(isKnown)) return undefined;
    if (has(args, "dry-run") || (args.operands.length === 0 && !has(args, "all") && !has(args, "update"))) {
      return { ok: true };
    }
    const untracked = has(args, "force") ? ["--others"] : ["--others", "--exclude-standard"];
    return add(step, flags, args.operands, has(args, "update") ? [] : untracked);
  },
};

/** `git add` writes nothing but the index and objects, and both are throwaways here. */
export async function add(
  step: Step,
  flags: readonly string[],
  pathspecs: readonly string[],
  listFlags: readonly string[] = [],
): Promise<Played> {
  const { repo, displaced } = step.staging;
  // A pathspec that git rejects here makes `git add` fail too.
  refuseTooMuch(repo, await listFiles(step, ["--modified", ...listFlags], pathspecs).catch(() => []));
  const { code, stderr } = await runGit(repo, ["add", ...flags, "--", ...pathspecs], { cwd: step.cwd });
  if (displaced.size > 0) {
    // Git saw the disk as it still is: it brought back what will be gone, and dropped what is yet to arrive.
    const tracked = new Set(await listFiles(step, [], []));
    const misread = [...displaced].filter(([path, source]) => tracked.has(path) === (source === null));
    await stageFiles(
      step,
      repo,
      misread.map(([path]) => path),
    );
  }
  const isSure = code === 0 || BAD_PATHS.test(stderr);
  return {
    ok: code === 0,
    state: isSure ? step.state : inDoubt(step.state, "its staging failed when it was tried out"),
  };
}
