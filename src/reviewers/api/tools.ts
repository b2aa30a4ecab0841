import type { JSONSchema7, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { unique } from "../../base/collections.ts";
import { shorten, splitLines } from "../../base/text/text.ts";
import type { SearchHit, SharedTree } from "../reviewer.ts";

const MAX_LINES = 400;
const MAX_DEFINITION_LINES = 200;
const MAX_ENTRIES = 200;
const MAX_HITS = 40;
const MAX_LINE_LENGTH = 300;

type Arguments = Readonly<Record<string, unknown>>;
type Tool = Readonly<{
  description: string;
  texts: readonly string[];
  optional?: Readonly<Record<string, "string" | "integer" | "boolean">>;
  run: (tree: SharedTree, input: Arguments) => Promise<string[]>;
}>;

/** Models write paths as they saw them in a diff. */
const pathsMeantBy = (path: unknown): string[] => [String(path), String(path).replace(/^(\.|a|b)?\//, "")];

/** A file, folder or glob to look in. Undefined for the whole tree. */
const scopeOf = (path: unknown): string | undefined =>
  (typeof path === "string" && path.replace(/^\.?\/|^\.$/, "").replace(/\/$/, "")) || undefined;

const isYes = (value: unknown): boolean => value === true || value === "true";

const numbered = (lines: readonly string[], first: number): string[] =>
  lines.map((line, index) => `${first + index} ${shorten(line, MAX_LINE_LENGTH)}`);

async function read(tree: SharedTree, { path, from, to, before }: Arguments): Promise<string[]> {
  const paths = pathsMeantBy(path);
  const files = await (isYes(before) ? tree.readBefore(paths) : tree.read(paths));
  const text = paths.map((candidate) => files.get(candidate)).find((found) => found !== undefined);
  if (text === undefined && isYes(before)) return ["No earlier version: the file is new, unchanged or not shared."];
  if (text === undefined) return ["No such file, or it is not shared. Try search."];
  const lines = splitLines(text);
  const first = Math.max(1, Math.trunc(Number(from)) || 1);
  const last = Math.min(lines.length, first + MAX_LINES - 1, Number(to) >= first ? Number(to) : Infinity);
  const shown = numbered(lines.slice(first - 1, last), first);
  return shown.length === lines.length ? shown : [...shown, `(The file has ${lines.length} lines.)`];
}

function listHits(hits: readonly SearchHit[]): string[] {
  if (hits.length === 0) return ["None found."];
  const shown = hits
    .slice(0, MAX_HITS)
    .map((hit) => `${hit.file}:${hit.line}: ${shorten(hit.text.trim(), MAX_LINE_LENGTH)}`);
  return hits.length > MAX_HITS ? [...shown, "(There are more. Narrow the search.)"] : shown;
}

/** A model must not take finding nothing for proof. */
const gapNote = async (tree: SharedTree): Promise<string[]> =>
  (await tree.isWhole()) ? [] : ["(Some files are not in this clone, and were not searched.)"];

async function search(tree: SharedTree, { text, regex, path }: Arguments): Promise<string[]> {
  const hits = await tree.search({ text: String(text), isRegex: isYes(regex), path: scopeOf(path) });
  return [...(await gapNote(tree)), ...listHits(hits)];
}

async function definition(tree: SharedTree, { name, path }: Arguments): Promise<string[]> {
  const scope = scopeOf(path);
  const inScope = await tree.definitions(String(name), scope);
  // Models also give the file that uses the name.
  const found = inScope.length === 0 && scope ? await tree.definitions(String(name)) : inScope;
  if (found.length === 0) return [...(await gapNote(tree)), "None found. It may come from a library. Try search."];
  let room = MAX_DEFINITION_LINES;
  return found.flatMap(({ file, line, lines }) => {
    const shown = lines.slice(0, Math.max(1, room));
    room -= shown.length;
    const rest = shown.length < lines.length ? [`(It goes on to line ${line + lines.length - 1}.)`] : [];
    return [`${file}:`, ...numbered(shown, line), ...rest];
  });
}

async function callers(tree: SharedTree, { path, name }: Arguments): Promise<string[]> {
  const [written = "", ...others] = unique(pathsMeantBy(path));
  let hits = await tree.callers(written, String(name));
  for (const other of others) if (hits.length === 0) hits = await tree.callers(other, String(name));
  return [...(await gapNote(tree)), ...listHits(hits)];
}

async function list(tree: SharedTree, { path }: Arguments): Promise<string[]> {
  const scope = scopeOf(path);
  const folder = scope ? `${scope}/` : "";
  const entries = unique((await tree.list(folder)).map((file) => file.slice(folder.length).replace(/\/.*/s, "/")));
  const more = entries.length > MAX_ENTRIES ? [`(There are ${entries.length} in all.)`] : [];
  const shown = entries.length > 0 ? entries.slice(0, MAX_ENTRIES) : ["No such folder, or it is not shared."];
  return [...(await gapNote(tree)), ...shown, ...more];
}

/** Every request carries these descriptions, so each word costs. */
const TOOLS: Readonly<Record<string, Tool>> = {
  read: {
    description: `Up to ${MAX_LINES} lines of a file; with before, as it was before the change`,
    texts: ["path"],
    optional: { from: "integer", to: "integer", before: "boolean" },
    run: read,
  },
  search: {
    description: `Up to ${MAX_HITS} lines that hold a text, literal unless regex; path is a folder or glob`,
    texts: ["text"],
    optional: { regex: "boolean", path: "string" },
    run: search,
  },
  definition: {
    description: "The code that defines a name or Class.name",
    texts: ["name"],
    optional: { path: "string" },
    run: definition,
  },
  list: { description: "A folder's entries", texts: [], optional: { path: "string" }, run: list },
  callers: {
    description: "Calls of a function defined in a file",
    texts: ["path", "name"],
    run: callers,
  },
};

export const TOOL_DEFINITIONS = Object.entries(TOOLS).map(
  ([name, { description, texts, optional = {} }]): LanguageModelV3FunctionTool => {
    const properties: Record<string, JSONSchema7> = Object.fromEntries([
      ...texts.map((field) => [field, { type: "string" }]),
      ...Object.entries(optional).map(([field, type]) => [field, { type }]),
    ]);
    return { type: "function", name, description, inputSchema: { type: "object", properties, required: [...texts] } };
  },
);

/** The lines of a tool's result. A call that makes no sense gets a line that helps the model to mend it. */
export async function runTool(tree: SharedTree, name: string, input: Arguments): Promise<string[]> {
  const tool = Object.hasOwn(TOOLS, name) && TOOLS[name];
  if (!tool) return [`There is no such tool. Use ${Object.keys(TOOLS).join(", ")}.`];
  const missing = tool.texts.find((field) => typeof input[field] !== "string" || input[field] === "");
  if (missing) return [`The argument "${missing}" is missing.`];
  return tool.run(tree, input).catch(() => ["The look-up failed. Check its pattern and path."]);
}
