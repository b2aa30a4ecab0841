import { resolve } from "node:path";
import { createSandbox, type Sandbox } from "../../test/support/sandbox.ts";

/** A sandbox that borrows a repository's objects, and its latest commits that have one parent, newest first. */
export function openHistory(repository: string, count: number) {
  const box = createSandbox();
  const ask = (...args: string[]) => box.git("-c", "safe.directory=*", "-C", resolve(repository), ...args);
  box.write({
    ".git/objects/info/alternates": `${ask("rev-parse", "--path-format=absolute", "--git-path", "objects")}\n`,
  });
  const commits = ask("rev-list", "--min-parents=1", "--max-parents=1", `--max-count=${count}`, "HEAD").split("\n");
  return { box, commits };
}

/** By git's own count. A binary file has no lines. */
export function changedFiles(box: Sandbox, sha: string) {
  const fields = box.git("diff", "--numstat", "-z", "--find-renames", `${sha}^`, sha);
  return [...fields.matchAll(/(\S+)\t(\S+)\t(?:\0[^\0]+\0)?([^\0]+)\0/g)].map(([, added, removed, path]) => ({
    path,
    lines: Number(added) + Number(removed) || 0,
  }));
}
