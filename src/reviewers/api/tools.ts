import type { JSONSchema7, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { shorten, splitLines } from "../../base/text.ts";
import type { SearchHit, SharedTree } from "../reviewer.ts";

const MAX_LINES = 200;
const MAX_HITS = 40;
const MAX_LINE_LENGTH = 300;

type Arguments = Readonly<Record<string, unknown>>;
type Tool = Readonly<{
  description: string;
  texts: readonly string[];
  numbers?: readonly string[];
  run: (tree: SharedTree, input: Arguments) => Promise<string[]>;
}>;

/** Models write paths as they saw them in a diff. */
const pathsMeantBy = (path: unknown): string[] => [String(path), String(path).replace(/^(\.|a|b)?\//, "")];

async function read(tree: SharedTree, { path, from, to }: Arguments): Promise<string[]> {
  const paths = pathsMeantBy(path);
  const files = await tree.read(paths);
  const text = paths.map((candidate) => files.get(candidate)).find((found) => found !== undefined);
  if (text === undefined) return ["No such file, or it is not shared. Try search."];
  const lines = splitLines(text);
  const first = Math.max(1, Math.trunc(Number(from)) || 1);
  const last = Math.min(lines.length, first + MAX_LINES - 1, Number(to) >= first ? Number(to) : Infinity);
  const shown = lines.slice(first - 1, last).map((line, index) => `${first + index} ${shorten(line, MAX_LINE_LENGTH)}`);
  return shown.length === lines.length ? shown : [...shown, `(The file has ${lines.length} lines.)`];
}

function listHits(hits: readonly SearchHit[]): string[] {
  if (hits.length === 0) return ["None found."];
  const shown = hits
    .slice(0, MAX_HITS)
    .map((hit) => `${hit.file}:${hit.line}: ${shorten(hit.text.trim(), MAX_LINE_LENGTH)}`);
  return hits.length > MAX_HITS ? [...shown, "(There are more.)"] : shown;
}

/** A model must not take finding nothing for proof. */
const gapNote = async (tree: SharedTree): Promise<string[]> =>
  (await tree.isWhole()) ? [] : ["(Some files are not in this clone, and were not searched.)"];

/** Every request carries these descriptions, so each word costs. */
const TOOLS = new Map<string, Tool>([
  ["read", { description: "Lines of a file, after the change", texts: ["path"], numbers: ["from", "to"], run: read }],
  [
    "search",
    {
      description: "Lines that hold this literal text",
      texts: ["text"],
      run: async (tree, { text }) => [...(await gapNote(tree)), ...listHits(await tree.search(String(text)))],
    },
  ],
  [
    "callers",
    {
      description: "Calls of a function defined in a file",
      texts: ["path", "name"],
      run: async (tree, { path, name }) => [
        ...(await gapNote(tree)),
        ...listHits(await tree.callers(String(path), String(name))),
      ],
    },
  ],
]);

export const TOOL_DEFINITIONS = [...TOOLS].map(
  ([name, { description, texts, numbers = [] }]): LanguageModelV3FunctionTool => {
    const properties: Record<string, JSONSchema7> = Object.fromEntries([
      ...texts.map((field) => [field, { type: "string" }]),
      ...numbers.map((field) => [field, { type: "integer" }]),
    ]);
    return { type: "function", name, description, inputSchema: { type: "object", properties, required: [...texts] } };
  },
);

/** The lines of a tool's result. A call that makes no sense gets a line that helps the model to mend it. */
export async function runTool(tree: SharedTree, name: string, input: Arguments): Promise<string[]> {
  const tool = TOOLS.get(name);
  if (!tool) return [`There is no such tool. Use ${[...TOOLS.keys()].join(", ")}.`];
  const missing = tool.texts.find((field) => typeof input[field] !== "string" || input[field] === "");
  if (missing) return [`The argument "${missing}" is missing.`];
  return tool.run(tree, input).catch(() => ["The look-up failed."]);
}
