import { splitLines } from "../../base/text/text.ts";
import type { Code } from "../../finding/identity/follow.ts";
import { readFiles } from "../read-tree.ts";
import type { Change } from "./change.ts";
import { MAX_LOADED_FILE_BYTES } from "./limits.ts";

/** The code after the change, in which findings are marked and earlier ones looked for. */
export const codeAfter = ({ repo, after, files }: Pick<Change, "repo" | "after" | "files">): Code => ({
  read: async (paths) =>
    new Map(
      [...(await readFiles(repo, after, paths, MAX_LOADED_FILE_BYTES))].map(([path, text]) => [path, splitLines(text)]),
    ),
  renamed: new Map(files.flatMap(({ before, path }) => (before && before.path !== path ? [[before.path, path]] : []))),
  deleted: new Set(files.filter((file) => !file.after).map(({ path }) => path)),
});
