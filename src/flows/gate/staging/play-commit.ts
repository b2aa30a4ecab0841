import { git, tryGit } from "../../../git/git.ts";
import { WRITE_TREE } from "../../../git/partial-clone.ts";
import { type Repository, readCommit } from "../../../git/repository.ts";
import { textOfFile } from "../shell/programs.ts";
import { type PlannedCommit, type ShellState, UNKNOWN } from "../shell/shell-state.ts";
import { resolvePath } from "../shell/wrappers.ts";
import { type GitArguments, has, valuesOf } from "./git-arguments.ts";
import { add } from "./play-add.ts";
import { findRevision } from "./play-reset.ts";
import { listFiles, type Play, refuseTooMuch, type Step, stageFiles } from "./stage.ts";

/** `--short`, `--porcelain` and `--long` imply `--dry-run`. */
export const isDryRun = (args: GitArguments): boolean =>
  ["dry-run", "short", "porcelain", "long", "null", "help"].some((name) => has(args, name));

export const COMMIT: Play = {
  options: `a,all i,include o,only amend m,message= F,file= C,reuse-message= c,reedit-message= fixup= squash=
    n,no-verify verify s,signoff S,gpg-sign? u,untracked-files? q,quiet v,verbose e,edit t,template= author= date=
    cleanup= trailer= reset-author allow-empty allow-empty-message status post-rewrite branch ahead-behind
    dry-run short porcelain long z,null h,help`,
  readsFiles: (args) => has(args, "all") || args.operands.length > 0,
  async play(step) {
    const { args, staging } = step;
    const { repo, head, merging } = staging;
    const state = await stageTracked(step);
    const tree = await writeCommitTree(step);
    if (!tree) return { ok: false, state };

    const ownAt = state.commits.findLastIndex((commit) => commit.repo.gitDir === repo.gitDir);
    const isAmend = has(args, "amend");
    const replaced = isAmend ? (state.commits[ownAt] ?? (head ? await readCommit(repo, head) : undefined)) : undefined;
    if (isAmend && !replaced) return { ok: false };
    const mayBeEmpty = isAmend || merging.length > 0 || has(args, "allow-empty") || isReword(args);
    if (!mayBeEmpty && tree === (await git(repo, ["rev-parse", `${head ?? repo.emptyTree}^{tree}`])))
      return { ok: false, state };

    const commit: PlannedCommit = {
      repo,
      tree,
      parents: replaced?.parents ?? (head ? [head, ...merging] : []),
      message: ((await messageOf(step)) ?? replaced?.message ?? "").replaceAll(UNKNOWN, "…").trim(),
    };
    const commits = [...state.commits.filter((earlier) => earlier !== replaced), commit];
    return { ok: true, staging: { head: tree, merging: [] }, state: { ...state, commits } };
  },
};

const isReword = (args: GitArguments): boolean => valuesOf(args, "fixup").some((value) => value.startsWith("reword:"));

/** `git add` rejects some paths that `git commit --include` takes, and stages the others all the same. */
async function stageTracked(step: Step): Promise<ShellState> {
  const { args, state } = step;
  const isAsked = has(args, "all") ? args.operands.length === 0 : has(args, "include");
  return (isAsked && (await add(step, ["--update"], args.operands)).state) || state;
}

/** Undefined when git would refuse: over a path that it does not know, say, or an unresolved conflict. */
async function writeCommitTree(step: Step): Promise<string | undefined> {
  const { args, staging } = step;
  const { repo } = staging;
  const write = (view: Repository): Promise<string | undefined> => tryGit(view, WRITE_TREE);
  const hasPaths = args.operands.length > 0;
  if (has(args, "all") && hasPaths) return undefined;
  if (has(args, "all") || has(args, "include")) return write(repo);
  if (!hasPaths && !has(args, "only") && !isReword(args)) return write(repo);

  // The named files alone, on top of HEAD. The index gets them too, and keeps whatever else was staged.
  const head = staging.head ?? repo.emptyTree;
  const listing = hasPaths ? listFiles(step, ["-t", "--error-unmatch", `--with-tree=${head}`], args.operands) : [];
  const listed = await Promise.resolve(listing).catch(() => undefined);
  if (!listed || staging.merging.length > 0) return undefined;
  const paths = listed.filter((line) => !line.startsWith("S ")).map((line) => line.slice(2));
  if (hasPaths) refuseTooMuch(repo, await listFiles(step, ["--modified"], args.operands));
  const partial = await step.fork(repo);
  await git(partial, ["read-tree", "--reset", "-i", head]);
  await Promise.all([stageFiles(step, repo, paths), stageFiles(step, partial, paths)]);
  return write(partial);
}

async function messageOf(step: Step): Promise<string | undefined> {
  const { args, call, state, staging } = step;
  const paragraphs = valuesOf(args, "message");
  if (paragraphs.length > 0) return paragraphs.join("\n\n");
  const file = valuesOf(args, "file").at(-1);
  if (file !== undefined)
    return /^(-|\/dev\/stdin)$/.test(file) ? call.input : textOfFile(state, resolvePath(call.cwd, file));
  const [reused] = [...valuesOf(args, "reuse-message"), ...valuesOf(args, "reedit-message")];
  const source = reused && state.commits.length === 0 && (await findRevision(step, reused));
  return source ? (await readCommit(staging.repo, source)).message : undefined;
}
