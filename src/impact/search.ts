import type { Change } from "../change/change.ts";
import { runGit } from "../change/git.ts";
import { readFiles } from "../change/read-tree.ts";
import { unique } from "../collections.ts";
import { formatNumber } from "../text.ts";
import type { Language } from "./languages/language.ts";
import { byNearness } from "./languages/paths.ts";
import { wordPattern } from "./outline/read-uses.ts";
import type { Outliner } from "./outliner.ts";
import { isVendored } from "./snapshot.ts";

/** A word to search the repository for, on behalf of a file. A method's word comes with the name of its type. */
export type Term = Readonly<{ word: string; file: string; language: Language; container?: string | undefined }>;

const MAX_FILES = 2000;
/** A method's name in more files than this is an everyday word. */
const MAX_FILES_OF_METHOD = 150;

/** Git cannot search UTF-16, so each file with these bytes, which no UTF-8 text holds, is a candidate. */
const BYTES_OF_UTF16_MARK = Buffer.from("\n\xff\n\xfe", "latin1");

const GREP = [
  "grep",
  "-l",
  "-z",
  "-w",
  "-F",
  "--text",
  "--no-color",
  "--no-textconv",
  "--no-recurse-submodules",
  "-f",
  "-",
];

async function grep({ repo, after }: Change, terms: readonly Term[]): Promise<string[]> {
  if (terms.length === 0) return [];
  const extensions = unique(
    terms.flatMap(({ language }) => [...Object.keys(language.grammars), ...(language.alsoCalledFrom ?? [])]),
  );
  const input = Buffer.concat([Buffer.from(unique(terms.map(({ word }) => word)).join("\n")), BYTES_OF_UTF16_MARK]);
  const { code, stdout, stderr } = await runGit(
    repo,
    [...GREP, after, "--", ...extensions.map((ending) => `*.${ending}`)],
    { input },
  );
  if (code > 1) throw new Error(`git grep failed: ${stderr}`);
  const paths = stdout.toString().split("\0").slice(0, -1);
  return paths.map((path) => path.slice(after.length + 1)).filter((path) => !isVendored(path));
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
  let paths = await grep(change, terms);
  if (paths.length > MAX_FILES && terms.some(({ container }) => container)) {
    terms.filter(({ container }) => container).forEach(narrow);
    paths = await grep(
      change,
      terms.map((term) => ({ ...term, word: term.container ?? term.word })),
    );
  }
  const near = terms[0]?.file ?? "";
  if (paths.length > MAX_FILES) {
    outliner.complain(
      near,
      `the changed names occur in ${formatNumber(paths.length)} files, and only the nearest ${formatNumber(MAX_FILES)} were read`,
    );
  }
  const texts = await readFiles(change.repo, change.after, paths.sort(byNearness(near)).slice(0, MAX_FILES));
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
