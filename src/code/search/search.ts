import { unique } from "../../base/collections.ts";
import { resolves } from "../../base/errors.ts";
import { countOf, formatNumber } from "../../base/text/text.ts";
import type { Change } from "../../git/change/change.ts";
import { MAX_LOADED_FILE_BYTES } from "../../git/change/limits.ts";
import { runGit } from "../../git/git.ts";
import { absentFiles, fetchBlobs, presentTree } from "../../git/partial-clone.ts";
import { GREP, readFiles } from "../../git/read-tree.ts";
import type { Repository } from "../../git/repository.ts";
import { findVendored } from "../../git/vendored.ts";
import type { Language } from "../languages/language.ts";
import { byNearness } from "../languages/paths.ts";
import type { Outliner } from "../outline/outliner.ts";
import { wordPattern } from "../outline/read-uses.ts";

/** A word to search the repository for, on behalf of a file. A method's word comes with the name of its type. */
export type Term = Readonly<{ word: string; file: string; language: Language; container?: string | undefined }>;

const MAX_FILES = 2000;
/** A method's name in more files than this is an everyday word. */
const MAX_FILES_OF_METHOD = 150;

/** Git cannot search UTF-16, so each file with these bytes, which no UTF-8 text holds, is a candidate. */
const BYTES_OF_UTF16_MARK = Buffer.from("\n\xff\n\xfe", "latin1");

const extensionsOf = (terms: readonly Term[]): string[] =>
  unique(terms.flatMap(({ language }) => [...Object.keys(language.grammars), ...(language.alsoCalledFrom ?? [])]));

/** In a partial clone, the code that it lacks comes in one fetch. If that is too much, or fails, the rest is searched. */
async function treeToSearch({ repo, after }: Change, terms: readonly Term[], outliner: Outliner): Promise<string> {
  const endings = extensionsOf(terms).map((extension) => `.${extension}`);
  const absent = await absentFiles(repo, after);
  if (absent.length === 0) return after;
  const sought = absent.filter(({ path }) => endings.some((ending) => path.endsWith(ending)));
  const vendored = await findVendored(
    repo,
    await presentTree(repo, after),
    sought.map(({ path }) => path),
  );
  const code = sought.filter(({ path }) => !vendored.has(path));
  const blobs = code.map(({ blob }) => blob);
  const mayFetch = code.length <= MAX_FILES && !outliner.lacksFiles;
  const isFetched = mayFetch && (await resolves(fetchBlobs(repo, blobs)));
  if (!isFetched) {
    outliner.lacksFiles = true;
    const reason = `its callers were not sought in ${countOf(code.length, "file")} that this partial clone lacks`;
    outliner.complain(terms[0]?.file ?? "", reason);
  }
  return presentTree(repo, after);
}

async function grep(repo: Repository, tree: string, terms: readonly Term[]): Promise<string[]> {
  const input = Buffer.concat([Buffer.from(unique(terms.map(({ word }) => word)).join("\n")), BYTES_OF_UTF16_MARK]);
  const search = [
    "-l",
    "-w",
    "-F",
    "--text",
    "-f",
    "-",
    tree,
    "--",
    ...extensionsOf(terms).map((ending) => `*.${ending}`),
  ];
  const { code, stdout, stderr } = await runGit(repo, [...GREP, ...search], { input });
  if (code > 1) throw new Error(`git grep failed: ${stderr}`);
  const names = stdout.toString().split("\0").slice(0, -1);
  const paths = names.map((name) => name.slice(tree.length + 1));
  const vendored = await findVendored(repo, tree, paths);
  return paths.filter((path) => !vendored.has(path));
}

/** The text of the files that may use the terms, nearest first. Where it cuts the search short, it says so. */
export async function searchFiles(
  change: Change,
  terms: readonly Term[],
  outliner: Outliner,
): Promise<Map<string, string>> {
  const narrow = ({ word, file, container }: Term): void =>
    outliner.complain(
      file,
      `\`${word}\` is a common name, so its callers were sought only in files that mention \`${container}\``,
    );
  if (terms.length === 0) return new Map();
  const tree = await treeToSearch(change, terms, outliner);
  let paths = await grep(change.repo, tree, terms);
  if (paths.length > MAX_FILES && terms.some(({ container }) => container)) {
    terms.filter(({ container }) => container).forEach(narrow);
    paths = await grep(
      change.repo,
      tree,
      terms.map((term) => ({ ...term, word: term.container ?? term.word })),
    );
  }
  const near = terms[0]?.file ?? "";
  if (paths.length > MAX_FILES) {
    outliner.lacksFiles = true;
    outliner.complain(
      near,
      `the changed names occur in ${formatNumber(paths.length)} files, and only the nearest ${formatNumber(MAX_FILES)} were read`,
    );
  }
  const texts = await readFiles(
    change.repo,
    change.after,
    paths.sort(byNearness(near)).slice(0, MAX_FILES),
    MAX_LOADED_FILE_BYTES,
  );
  if (texts.size <= MAX_FILES_OF_METHOD) return texts;

  const all = [...texts.values()];
  const isCommon = ({ word, container }: Term): boolean => {
    const pattern = wordPattern([word]);
    return container !== undefined && all.filter((text) => pattern.test(text)).length > MAX_FILES_OF_METHOD;
  };
  const common = new Set(terms.filter(isCommon));
  if (common.size === 0) return texts;
  common.forEach(narrow);
  const telling = wordPattern(terms.map((term) => (common.has(term) ? (term.container ?? "") : term.word)));
  return new Map([...texts].filter(([, text]) => telling.test(text)));
}
