import { createHash } from "node:crypto";

type Git = (...args: string[]) => string;

/** Each line of a file's diff, with the numbers by which GitLab finds it and the code that it gives it. */
function linesOf(git: Git, { base_sha, head_sha, old_path, new_path }) {
  const diff = ["--literal-pathspecs", "diff", "-M", base_sha, head_sha];
  const listed = git(...diff, "--name-status", "-z").matchAll(/R\d+\0([^\0]+)\0([^\0]+)|[A-Z]\0([^\0]+)/g);
  if (![...listed].some(([, from, to, same]) => old_path === (from ?? same) && new_path === (to ?? same))) return [];
  const file = createHash("sha1").update(new_path).digest("hex");
  let [before, after] = [Number.NaN, Number.NaN];
  return git(...diff, "-U3", "--", old_path, new_path)
    .split("\n")
    .flatMap((text) => {
      const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(text);
      if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
      if (hunk || Number.isNaN(before) || text[0] === "\\") return [];
      const line_code = `${file}_${before}_${after}`;
      return {
        line_code,
        old_line: text[0] === "+" ? undefined : before++,
        new_line: text[0] === "-" ? undefined : after++,
      };
    });
}

/** What is wrong with a thread's position, if anything. `versions` are the merge request's diffs. */
export function faultOfPosition(git: Git, versions: object[], position): string | undefined {
  if (!versions.some((refs) => Object.entries(refs).every(([key, sha]) => position[key] === sha)))
    return "its commits are those of no version of the diff";
  const lines = linesOf(git, position);
  const find = (place) => lines.find((line) => line.old_line === place.old_line && line.new_line === place.new_line);
  if (!find(position)) return "the diff has no such line";
  const { start, end } = position.line_range ?? {};
  if (!position.line_range) return undefined;
  if (find(end) !== find(position) || lines.indexOf(find(start)) >= lines.indexOf(find(end)))
    return "its range is wrong";
  const isRight = (place) =>
    find(place)?.line_code === place.line_code && place.type === (place.old_line ? "old" : "new");
  return isRight(start) && isRight(end) ? undefined : "a line code is wrong";
}
