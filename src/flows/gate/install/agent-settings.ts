import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { QuorumError } from "../../../base/errors.ts";
import { refuseWideText } from "../../../base/files/text-file.ts";
import { CLAUDE_CODE_REVIEWER_HOOK } from "../../../settings/replaced-tools/claude-code-reviewer.ts";
import type { Host } from "../hook/agents.ts";
import { asFileText } from "./hook-file.ts";
import { append, layoutOf, propertyOf, remove } from "./json-edit.ts";
import { ADDED, type Added, readStamp } from "./stamp.ts";

/** Installed by any version, or written by hand. */
const OUR_COMMAND = /\bhook \w+ --setup=v\d|\bquorum(-review|\.cjs)?(@\S+)?["']? hook\b/;

type SettingsFile = Readonly<{ host: Host; path: string }>;
type Parsed = Readonly<{ root: Node | undefined; hooks: Node | undefined; event: Node | undefined }>;

function parse(text: string, { host, path }: SettingsFile): Parsed {
  refuseWideText(text, path);
  const untouched = (problem: string): QuorumError =>
    new QuorumError(`${path} ${problem}, so it was left as it is.`, "Mend it, then try again.");
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\xef\xbb\xbf/, "   "), errors, { allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw untouched(`is not valid JSON (${cause} on line ${text.slice(0, error.offset).split("\n").length})`);
  }
  const hooks = propertyOf(root, "hooks");
  const event = propertyOf(hooks, host.event);
  if (root && root.type !== "object") throw untouched("does not hold an object");
  if (hooks && hooks.type !== "object") throw untouched("has `hooks` that are not an object");
  if (event && event.type !== "array") throw untouched(`has \`hooks.${host.event}\` that is not a list`);
  return { root, hooks, event };
}

const commandOf = (handler: Node): string => String(propertyOf(handler, "command")?.value ?? "");

const handlersOf = ({ event }: Parsed): Node[] =>
  event?.children?.flatMap((entry) => propertyOf(entry, "hooks")?.children ?? []) ?? [];

const ourHandlers = (parsed: Parsed): Node[] =>
  handlersOf(parsed).filter((handler) => OUR_COMMAND.test(commandOf(handler)));

/** The tools that start this handler: those of its entry's `matcher` that its own `if` does not rule out. */
function toolsOf(handler: Node, { tools }: Host): string[] {
  const matcher = String(propertyOf(handler.parent?.parent?.parent, "matcher")?.value ?? "");
  const rule = propertyOf(handler, "if")?.value;
  const isMatched = (tool: string): boolean => /^\.?\*?$/.test(matcher) || matcher.includes(tool);
  return tools.filter((tool) => isMatched(tool) && (!rule || String(rule).startsWith(tool)));
}

export const installedHooks = (text: string, file: SettingsFile): { command: string; tools: string[] }[] =>
  ourHandlers(parse(text, file)).map((handler) => ({
    command: commandOf(handler),
    tools: toolsOf(handler, file.host),
  }));

export const hasClaudeCodeReviewer = (text: string, file: SettingsFile): boolean =>
  handlersOf(parse(text, file)).some((handler) => CLAUDE_CODE_REVIEWER_HOOK.test(commandOf(handler)));

type HandlerMaker = (added: Added, tool: string) => object;

/** The settings with our hook, once for each tool. `handlerFor` makes it, given what had to be added around it. */
export function withHook(text: string | undefined, file: SettingsFile, handlerFor: HandlerMaker): string {
  const { tools } = file.host;
  const present = ourHandlers(parse(text ?? "", file));
  const isCurrent = (tool: string, index: number): boolean => {
    const handler = present[index];
    if (!handler || !toolsOf(handler, file.host).includes(tool)) return false;
    const wanted = handlerFor(readStamp(commandOf(handler))?.added ?? "entry", tool);
    return isDeepStrictEqual({ ...getNodeValue(handler) }, JSON.parse(asFileText(JSON.stringify(wanted))));
  };
  if (text !== undefined && present.length === tools.length && tools.every(isCurrent)) return text;

  const rest = withoutHook(text, file);
  const { root, hooks, event } = parse(rest ?? "", file);
  const missing = [rest === undefined, !root, !hooks, !event, true].indexOf(true);
  // Each handler notes the same, so that whichever is removed last takes it away.
  const entryFor = (tool: string): object => ({ matcher: tool, hooks: [handlerFor(ADDED[missing] ?? "entry", tool)] });
  return tools.reduce((settings, tool) => withEntry(settings, file, entryFor(tool)), rest) ?? "";
}

function withEntry(text: string | undefined, file: SettingsFile, entry: object): string {
  const { root, hooks, event } = parse(text ?? "", file);
  const { newline, step } = layoutOf(text ?? "");
  const json = (value: object): string => asFileText(JSON.stringify(value, null, step));
  const events = { [file.host.event]: [entry] };
  if (text === undefined) return `${json({ hooks: events })}\n`;
  if (!root) return text + `\n${json({ hooks: events })}\n`.replaceAll("\n", newline);
  if (!hooks) return append(text, root, `"hooks": ${json(events)}`);
  if (!event) return append(text, hooks, `"${file.host.event}": ${json([entry])}`);
  return append(text, event, json(entry));
}

/** The settings without our hook, and without what was added for it and holds nothing else. */
export function withoutHook(text: string | undefined, file: SettingsFile): string | undefined {
  const parsed = parse(text ?? "", file);
  // The last first, which undoes the edits to the byte.
  const handler = ourHandlers(parsed).at(-1);
  if (text === undefined || !handler) return text;
  const added = readStamp(commandOf(handler))?.added ?? "entry";
  const { root, hooks, event } = parsed;
  const siblings = handler.parent;
  // From the inside out: each part, and the list or object that must hold nothing else for that part to go.
  const parts = [
    [siblings?.parent?.parent, siblings],
    [event, event],
    [hooks, hooks],
    [root, root],
  ].slice(0, ADDED.length - ADDED.indexOf(added));
  let outermost = handler;
  for (const [part, holder] of parts) {
    if (!part || holder?.children?.length !== 1) break;
    outermost = part;
  }
  if (outermost !== root) return withoutHook(remove(text, outermost), file);
  const rest =
    text.slice(0, root.offset).replace(/\r?\n$/, "") + text.slice(root.offset + root.length).replace(/^\r?\n/, "");
  return added === "file" && rest === "" ? undefined : rest;
}
