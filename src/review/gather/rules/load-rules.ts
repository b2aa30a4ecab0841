import { posix } from "node:path";
import { unique } from "../../../base/collections.ts";
import { messageOf } from "../../../base/errors.ts";
import { holdsCredentials } from "../../../base/files/file-kinds.ts";
import { formatNumber, oneLine } from "../../../base/text/text.ts";
import type { Severity } from "../../../finding/report.ts";
import { MAX_FILE_BYTES } from "../../../git/change/limits.ts";
import { globMatcher } from "../../../settings/excluded-by.ts";
import { withoutSetup } from "../briefing/trim-prose.ts";
import { type Entry, FORMATS, type Format, OWN_FOLDER, RULE_FOLDER } from "./formats.ts";
import { RuleFault, splitFrontMatter } from "./front-matter.ts";
import { DELETED, type RuleTree } from "./rule-tree.ts";

export type Rule = Readonly<{
  file: string;
  /** The files that its text comes from or through: `file`, and any link or importer. Excluding one turns it off. */
  via: readonly string[];
  reader: Format["reader"];
  text: string;
  severity: Severity | undefined;
  /** With neither a folder nor globs, it covers every file. */
  folder: string;
  globs: readonly string[];
  covers: (path: string) => boolean;
}>;

/** A rule file that is not used. Every review warns of a faulty one, but not of one that its author turned off. */
export type Unused = Readonly<{ file: string; reason: string; isFault: boolean }>;

export type LoadedRules = Readonly<{ rules: readonly Rule[]; unused: readonly Unused[] }>;

/** `path` is where the format expects it, and `via` ends with the file that holds the text. */
type RuleFile = Readonly<{ path: string; via: readonly string[]; text: string | undefined }>;

/** A symbolic link reads as the name of its target. */
const LINK = /^[\w./-]+\.\w+$|^\.{0,2}\/\S+$/;
const MOST_HOPS = 4;
const CODE = /^ {0,3}(```|~~~)[\s\S]*?(?:^ {0,3}\1|(?![\s\S]))|`[^`\n]*`|<!--[\s\S]*?-->/gm;
const IMPORT = /(?<=^|[\s(])@((?:\\ |[^\s)])*[^\s).,;:!?])/g;
const CONFLICT = /^<{7} .*\n[\s\S]*?^={7}$[\s\S]*?^>{7} /m;

const beside = (file: string, target: string): string =>
  target.startsWith("/") ? target : posix.join(posix.dirname(file), target);

export const isForAll = ({ folder, globs }: Rule): boolean => folder === "" && globs.length === 0;

export async function loadRules(tree: RuleTree): Promise<LoadedRules> {
  const unused: Unused[] = [];
  const rules: Rule[] = [];
  const files = await followLinks(tree, await findFiles(tree, unused));
  for (const file of files.filter(({ text }) => text !== DELETED)) {
    const format = FORMATS.find(({ path }) => path.test(file.path));
    if (!format) continue;
    const entries = await entriesOf(file, format, unused);
    const own = entries.map((entry) => ruleOf(entry, file, format));
    rules.push(...own, ...(format.hasImports ? await importsOf(tree, own, unused) : []));
  }
  return { rules: rules.filter(({ text }) => text.replace(IMPORT, "").trim()), unused };
}

/** In the order of the formats. */
async function findFiles(tree: RuleTree, unused: Unused[]): Promise<Omit<RuleFile, "text">[]> {
  const paths = [...tree.paths];
  // This spares the files of a large repository a test for each format.
  const likely = paths.filter((path) => /\.md$|(^|\/)\./.test(path));
  const linked = [...(await tree.read(likely.filter((path) => RULE_FOLDER.test(path))))].flatMap(([link, target]) => {
    const folder = `${beside(link, target.trim()).replace(/\/$/, "")}/`;
    const inside = paths.filter((path) => path.startsWith(folder));
    if (inside.length === 0 && target !== DELETED) unused.push(fault(link, "it links to no folder of this repository"));
    return inside.map((path) => ({ path: `${link}/${path.slice(folder.length)}`, via: [path] }));
  });
  const ranked = [...likely.sort().map((path) => ({ path, via: [path] })), ...linked].map((file) => ({
    ...file,
    rank: FORMATS.findIndex(({ path }) => path.test(file.path)),
  }));
  for (const { path } of ranked.filter(({ path, rank }) => rank < 0 && OWN_FOLDER.test(path)))
    unused.push(fault(path, "the name of a rule file ends in .md"));
  return ranked.filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank);
}

/** A link that leads to no file of the tree keeps its target's name as its text. */
async function followLinks(
  tree: RuleTree,
  files: readonly Omit<RuleFile, "text">[],
  hops = MOST_HOPS,
): Promise<RuleFile[]> {
  const texts = await tree.read(unique(files.flatMap(({ via }) => via.slice(-1))));
  return Promise.all(
    files.map(async ({ path, via }) => {
      const holder = via.at(-1) ?? path;
      const text = texts.get(holder);
      const target = text && LINK.test(text.trim()) && beside(holder, text.trim());
      if (!target || hops === 0 || !mayRead(tree, target)) return { path, via, text };
      const [followed] = await followLinks(tree, [{ path, via: [...via, target] }], hops - 1);
      return followed ?? { path, via, text };
    }),
  );
}

const mayRead = (tree: RuleTree, path: string): boolean => tree.paths.has(path) && !holdsCredentials(path);

const fault = (file: string, reason: string): Unused => ({ file, reason, isFault: true });

async function entriesOf({ path, text }: RuleFile, format: Pick<Format, "read">, unused: Unused[]): Promise<Entry[]> {
  try {
    if (text === undefined) throw new Error(`it cannot be read, or is over ${formatNumber(MAX_FILE_BYTES)} bytes`);
    if (text.includes("\0")) throw new Error("it holds NUL bytes; save it as UTF-8");
    if (LINK.test(text.trim())) throw new Error("it links to no file of this repository that may be sent");
    const clean = text.replace(/\r\n?/g, "\n").replace(/^\ufeff+/, "");
    const conflict = CONFLICT.exec(clean.replace(CODE, (code) => code.replace(/^</gm, " ")));
    if (conflict) throw new RuleFault(clean.slice(0, conflict.index).split("\n").length, "it holds a merge conflict");
    const entries = await format.read(clean);
    for (const { off, isFault = false } of entries) if (off) unused.push({ file: path, reason: off, isFault });
    return entries.filter(({ off }) => !off);
  } catch (error) {
    unused.push(
      fault(path, `${error instanceof RuleFault ? `line ${error.line}: ` : ""}${oneLine(messageOf(error), 200)}`),
    );
    return [];
  }
}

const textFor = (reader: Rule["reader"], text: string): string =>
  (reader === "agent" ? withoutSetup(text) : text).trim();

function ruleOf({ text, globs: written = [], severity }: Entry, { path, via }: RuleFile, format: Format): Rule {
  const folder = format.path.exec(path)?.[1] ?? "";
  const globs = written.every((glob) => /^\*\*(\/\*)?$/.test(glob)) ? [] : written;
  const matches = globMatcher(globs, { isLoose: format.hasLooseGlobs === true });
  // Below the root, teams write globs from that folder or from the root.
  const covers = (file: string): boolean =>
    file.startsWith(folder) && (globs.length === 0 || matches(file.slice(folder.length), file));
  return {
    file: path,
    via,
    reader: format.reader,
    text: textFor(format.reader, text),
    severity,
    folder,
    globs,
    covers,
  };
}

/** An imported file is a rule of its own, with the scope of the one that imports it. */
async function importsOf(tree: RuleTree, importers: readonly Rule[], unused: Unused[]): Promise<Rule[]> {
  const found: Rule[] = [];
  const seen = new Set(importers.flatMap(({ via }) => via));
  for (let [hop, latest] = [0, importers]; hop < MOST_HOPS && latest.length > 0; hop++) {
    const start = found.length;
    for (const importer of latest) {
      const holder = importer.via.at(-1) ?? importer.file;
      const names = [...importer.text.replace(CODE, " ").matchAll(IMPORT)].map(([, name = ""]) =>
        name.replaceAll("\\ ", " "),
      );
      const wanted = unique(names).flatMap((name) => {
        const path = beside(holder, name.replace(/#.*/, ""));
        if (/^(~|\.\.)?\//.test(path) || /^~\//.test(name))
          unused.push({ file: name, reason: `${holder} imports it from outside the repository`, isFault: false });
        // Any other `@word` is a name, a package or a decorator.
        if (!mayRead(tree, path) || seen.has(path)) return [];
        seen.add(path);
        return { path, via: [...importer.via, path] };
      });
      for (const file of (await followLinks(tree, wanted)).filter(({ text }) => text !== DELETED)) {
        const entries = await entriesOf(file, { read: (text) => [{ text: splitFrontMatter(text).body }] }, unused);
        found.push(
          ...entries.map(({ text }) => ({
            ...importer,
            file: file.path,
            via: file.via,
            text: textFor(importer.reader, text),
          })),
        );
      }
    }
    latest = found.slice(start);
  }
  return found;
}
