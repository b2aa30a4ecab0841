import { posix } from "node:path";
import { printable } from "../../base/text/printable.ts";
import { formatNumber } from "../../base/text/text.ts";
import type { TestFile } from "./languages/language.ts";
import type { Subject } from "./subject.ts";

export const LONGEST_TEST = 12_000;
/** No part starts with a dot or a dash, so it is neither hidden, nor above the root, nor an option. */
const PLAIN_PATH = /^([\w@][\w@.+-]{0,99}\/){0,20}[\w@][\w@.+-]{0,99}$/;
const READS_FILE =
  /\b(readFile|createReadStream|open|read_text|read_bytes|l?stat|exists|isfile|getsize|embed)(Sync)?\b/i;
const READS_CODE = /\binspect\.getsource|\.__code__\b|\bFunction\.prototype\.toString\b|\?raw["']/;

/** In JavaScript, a function as a string is its source, where no comment at the end of its file shows. */
function printsOwnImport(content: string): boolean {
  const imports =
    content.match(
      /(?<=\b(?:import|const|let|var)\b)[\w\s{},*:]{1,300}(?=(?:from|= *(?:require|await import)\() *["']\.)/g,
    ) ?? [];
  const names = imports.join(" ").match(/\w+/g)?.join("|");
  const name = `(${names})(\\.\\w+)*`;
  return Boolean(names) && new RegExp(`(?<![\\w.])${name}\\.toString\\(\\)|\\bString\\(${name}\\)`).test(content);
}

/** Why the test is not even run, if it is not. The runs catch the subtler ways of reading the source. */
export function refuseTest({ bench, language, finding }: Subject, { file, content }: TestFile): string | undefined {
  if (!PLAIN_PATH.test(file) || /(^|\/)(node_modules|venv)\//.test(file))
    return "The test's path is not a plain one inside the repository.";
  if (!bench.isFree(file)) return "The test's path is taken or excluded. A test goes in a new file.";
  if (!language.test.test(file)) return `The file is not named like a test, as ${language.example} is.`;
  if (content.length > LONGEST_TEST) return `The test is longer than ${formatNumber(LONGEST_TEST)} characters.`;
  // People read the test before they add it, so it must be all that it looks.
  if (printable(content) !== content.replaceAll("\r\n", "\n")) return "The test holds characters that cannot be seen.";
  const namesSource = new RegExp(`["'\`/ ]${posix.basename(finding.file).replace(/\W/g, "\\$&")}\\b`);
  const code = content
    .split("\n")
    .filter((line) => !/^\s*(import|\/\/ |#|\}? ?from)|\brequire\(["']\./.test(line) || /\bread/i.test(line));
  if (
    READS_CODE.test(content) ||
    printsOwnImport(content) ||
    code.some((line) => READS_FILE.test(line) && namesSource.test(line))
  )
    return "The test reads the source's text, which says nothing of what the code does.";
  return undefined;
}
