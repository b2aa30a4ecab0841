import { nearMiss } from "../../../base/text/near-miss.ts";
import { listOf } from "../../../base/text/text.ts";
import { SEVERITIES, type Severity } from "../../../finding/report.ts";
import { itemsOf, RuleFault, splitFrontMatter } from "./front-matter.ts";

/** One rule as its file states it. Without `globs` it covers its whole folder. `off` says why it is never sent. */
export type Entry = Readonly<{
  text: string;
  globs?: readonly string[];
  severity?: Severity;
  off?: string;
  isFault?: boolean;
}>;

export type Format = Readonly<{
  /** Its first group, if it has one, is the folder that the file speaks for. */
  path: RegExp;
  /** Who it was written for. Rules for a review get their room first. */
  reader: "review" | "agent";
  read: (text: string) => Entry[] | Promise<Entry[]>;
  /** Globs read like those of `.gitignore`, where `*.ts` matches in any folder. Otherwise they start at the top. */
  hasLooseGlobs?: boolean;
  /** `@path` brings in another file. */
  hasImports?: boolean;
}>;

const whole = (text: string): Entry[] => [{ text }];

const PATH_KEYS = ["paths", "path", "globs", "applyto", "files"];
const OTHER_KEYS = ["severity", "description", "title", "name"];

/** Strict, since a misspelt `paths` would give the rule to every file. */
function readOwn(text: string): Entry[] {
  const { fields, strays, body } = splitFrontMatter(text);
  if (strays[0]) throw new RuleFault(strays[0], "it is neither `name: value` nor an item of a list");
  for (const [name, { key, line }] of fields) {
    if ([...PATH_KEYS, ...OTHER_KEYS].includes(name)) continue;
    const meant = nearMiss(name, ["paths", "severity"]);
    throw new RuleFault(
      line,
      `a rule has no \`${key}\`${meant ? `; did you mean \`${meant}\`?` : ", only `paths` and `severity`"}`,
    );
  }
  const scopes = PATH_KEYS.flatMap((key) => fields.get(key) ?? []);
  const globs = scopes.flatMap(itemsOf);
  if (scopes[0] && globs.length === 0) throw new RuleFault(scopes[0].line, `\`${scopes[0].key}\` names no path`);
  const level = fields.get("severity");
  const severity = SEVERITIES.find((name) => name === itemsOf(level).join().toLowerCase());
  if (level && !severity) throw new RuleFault(level.line, `\`severity\` must be ${listOf(SEVERITIES, "or")}`);
  if (!body.trim()) throw new RuleFault(text.trimEnd().split("\n").length, "it holds no rule");
  if (fields.size === 0 && /^\s*(paths|severity):/i.test(body))
    throw new RuleFault(1, "the front matter must stand between two lines of `---`");
  return [{ text: body, ...(globs.length > 0 && { globs }), ...(severity && { severity }) }];
}

function readCursor(text: string): Entry[] {
  const { fields, body } = splitFrontMatter(text);
  if (itemsOf(fields.get("alwaysapply")).join().toLowerCase() === "true") return whole(body);
  const globs = itemsOf(fields.get("globs"));
  return [globs.length > 0 ? { text: body, globs } : { text: body, off: "it has neither `globs` nor `alwaysApply`" }];
}

function readCopilot(text: string): Entry[] {
  const { fields, body } = splitFrontMatter(text);
  if (itemsOf(fields.get("excludeagent")).includes("code-review"))
    return [{ text: body, off: "`excludeAgent` keeps it from reviews" }];
  const globs = itemsOf(fields.get("applyto"));
  return [globs.length > 0 ? { text: body, globs } : { text: body, off: "it has no `applyTo`" }];
}

function readClaude(text: string): Entry[] {
  const { fields, body } = splitFrontMatter(text);
  const globs = itemsOf(fields.get("paths"));
  return [{ text: body, ...(globs.length > 0 && { globs }) }];
}

async function readCodeRabbit(text: string): Promise<Entry[]> {
  const { isNode, isSeq, LineCounter, parseDocument } = await import("yaml");
  const lineCounter = new LineCounter();
  // An unquoted glob reads as an alias or a tag.
  const quoted = text.replace(/^([ -]*path: +)([*!{][^\s']*) *$/gm, "$1'$2'");
  const document = parseDocument(quoted, { lineCounter, uniqueKeys: false, prettyErrors: false });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const [error] = document.errors;
  if (error) throw new RuleFault(lineAt(error.pos[0]), `it is not valid YAML: ${error.message}`);
  const list = document.getIn(["reviews", "path_instructions"]);
  return (isSeq(list) ? list.items.filter(isNode) : []).map((item) => {
    const { path, instructions } = Object(item.toJS(document));
    if (typeof path === "string" && typeof instructions === "string") return { text: instructions, globs: [path] };
    const off = `line ${lineAt(item.range?.[0])}: this path instruction needs \`path\` and \`instructions\`, both text`;
    return { text: "", off, isFault: true };
  });
}

export const FORMATS: readonly Format[] = [
  { path: /^(.*\/)?\.quorum\/rules\/.+\.(?:md|markdown)$/i, reader: "review", read: readOwn, hasLooseGlobs: true },
  { path: /^(.*\/)?REVIEW\.md$/, reader: "review", read: whole, hasImports: true },
  { path: /^(.*\/)?\.cursor\/BUGBOT\.md$/, reader: "review", read: whole },
  { path: /^\.coderabbit\.ya?ml$/, reader: "review", read: readCodeRabbit },
  { path: /^\.gemini\/styleguide\.md$/, reader: "review", read: whole },
  { path: /^\.github\/instructions\/.+\.instructions\.md$/, reader: "review", read: readCopilot },
  { path: /^\.github\/copilot-instructions\.md$/, reader: "agent", read: whole },
  { path: /^(.*\/)?\.cursor\/rules\/.+\.mdc$/, reader: "agent", read: readCursor, hasLooseGlobs: true },
  { path: /^(.*\/)?\.cursorrules$/, reader: "agent", read: whole },
  { path: /^(.*\/)?\.claude\/rules\/.+\.md$/, reader: "agent", read: readClaude, hasImports: true },
  { path: /^(.*\/)?\.claude\/CLAUDE\.md$/, reader: "agent", read: whole, hasImports: true },
  { path: /^(.*\/)?(?:AGENTS|CLAUDE|GEMINI)\.md$/, reader: "agent", read: whole, hasImports: true },
];

/** The folders that hold rule files. Teams that use several tools make some of them links to one. */
export const RULE_FOLDER = /(?:^|\/)(?:\.(?:quorum|cursor|claude)\/rules|\.github\/instructions)$/;

/** Where only rules belong, so that a file of another kind is a mistake. */
export const OWN_FOLDER = /(?:^|\/)\.quorum\/rules\/(?!\.)/;
