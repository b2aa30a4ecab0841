import { readdirSync, statSync } from "node:fs";
import { dirname, join, parse as parsePath, resolve } from "node:path";
import { parse as parseYaml } from "yaml";
import { groupBy } from "../../base/collections.ts";
import { messageOf, QuorumError } from "../../base/errors.ts";
import { readTextFile, refuseWideText } from "../../base/files/text-file.ts";
import { splitLines } from "../../base/text/text.ts";
import { AACR_CASE, type EvalCase, INLINE_CASE, type InlineCase, REPOSITORY_CASE } from "./case-formats.ts";

const SEE_FORMAT = "The format is in docs/eval.md.";

export const isUrl = (repository: string): boolean => /^(https?|ssh|file):\/\//.test(repository);

/** The cases in these files and folders. All are checked here, before any is paid for. */
export async function readCases(paths: readonly string[]): Promise<EvalCase[]> {
  const cases: EvalCase[] = [];
  for (const file of paths.flatMap(filesAt)) cases.push(...(await readCaseFile(file)));
  if (cases.length === 0) throw new QuorumError(`There is no case in ${paths.join(", ")}.`, SEE_FORMAT);
  const [twice] = [...groupBy(cases, ({ id }) => id)].find(([, group]) => group.length > 1) ?? [];
  if (twice) throw new QuorumError(`Two cases are called \`${twice}\`.`, "Give each its own `id`.");
  return cases;
}

function filesAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new QuorumError(`Cannot find ${path}.`, "Name a file of cases or a folder of such files.");
  if (!stats.isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => /^[^.].*\.(ya?ml|json)$/i.test(name));
  return names.sort().map((name) => join(path, name));
}

async function readCaseFile(file: string): Promise<EvalCase[]> {
  const text = (await readTextFile(file)) ?? "";
  refuseWideText(text, file);
  let content: unknown;
  try {
    content = /\.json$/i.test(file) ? JSON.parse(text) : parseYaml(text);
  } catch (error) {
    throw new QuorumError(`Cannot read ${file}: ${messageOf(error).split("\n")[0]?.replace(/:$/, "")}.`, SEE_FORMAT);
  }
  const { name } = parsePath(file);
  if (!Array.isArray(content)) return [checkCase(content, name, file)];
  return content.map((entry, index) => checkCase(entry, `${name}-${index + 1}`, file));
}

function checkCase(entry: unknown, name: string, file: string): EvalCase {
  const refuse = (problem: string): QuorumError =>
    new QuorumError(`Case \`${name}\` in ${file}: ${problem}.`, SEE_FORMAT);
  const has = (key: string): boolean => key in Object(entry);
  const format = (has("githubPrUrl") && AACR_CASE) || (has("repository") && REPOSITORY_CASE) || INLINE_CASE;
  const { data, error } = format.safeParse(entry);
  if (!data) {
    const [issue] = error.issues;
    throw refuse([issue?.path.join("."), issue?.message].filter(Boolean).join(": "));
  }
  const id = data.id ?? name;
  if ("repository" in data) {
    return {
      ...data,
      id,
      repository: isUrl(data.repository) ? data.repository : resolve(dirname(file), data.repository),
    };
  }
  const misplaced = misplacedDefect(data);
  if (misplaced) throw refuse(`a defect is at ${misplaced.file}:${misplaced.line}, and there is no such line`);
  return { ...data, id };
}

/** No reviewer could ever find it, and every recall would be too low. */
function misplacedDefect({ before, after, defects }: InlineCase): { file: string; line: number } | undefined {
  const places = defects.flatMap((defect) => [defect, ...defect.alsoAt]);
  return places.find(({ file, line }) => line > splitLines(after[file] ?? before[file] ?? "").length);
}
