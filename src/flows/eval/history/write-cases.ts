import { existsSync } from "node:fs";
import { mkdir, realpath, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { stringify } from "yaml";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import type { Repository } from "../../../git/repository.ts";
import type { HistoryCase } from "./choose-cases.ts";

/** Writes a file for each case, and returns their paths. A file that is there is kept, since its owner may have edited it. */
export async function writeCases(repo: Repository, cases: readonly HistoryCase[], folder: string): Promise<string[]> {
  try {
    await mkdir(folder, { recursive: true });
    const repository = relative(await realpath(folder), repo.root).replaceAll(sep, "/") || ".";
    return await Promise.all(
      cases.map(async ({ commit, defects }) => {
        const path = join(folder, `${commit.sha.slice(0, 12)}.yml`);
        const content = { version: 1, repository, base: commit.parent, head: commit.sha, defects };
        if (!existsSync(path)) await writeFile(path, stringify(content, { lineWidth: 0 }));
        return path;
      }),
    );
  } catch (error) {
    throw new QuorumError(
      `Cannot write the cases to ${folder}: ${messageOf(error)}.`,
      "Give --output a folder that you may write to.",
    );
  }
}
