import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import { CLAUDE_CODE_REVIEWER_HOOK } from "../../../settings/replaced-tools/claude-code-reviewer.ts";
import type { Host } from "../hook/agents.ts";
import { asFileText } from "./hook-file.ts";
import { propertyOf, remove } from "./json-edit.ts";
import { leftAlone, parseSettings, withoutValue, withValue } from "./json-settings.ts";
import { ADDED, type Added, inheritAdded, readStamp, stampsIn } from "./stamp.ts";

/** Installed by any version, or written by hand. */
const OUR_COMMAND = /\bhook \w+ --setup=v\d|\bquorum(-review|\.cjs)?(@\S+)?["']? hook\b/;

/** One event of an agent's settings. */
export type SettingsFile = Readonly<{ host: Host; path: string; part: keyof Host["events"] }>;
type Parsed = Readonly<{ root: Node | undefined; hooks: Node | undefined; event: Node | undefined }>;

function parse(text: string | undefined, { host, path, part }: SettingsFile): Parsed {
  const root = parseSettings(text ?? "", path);
  const hooks = propertyOf(root, "hooks");
  const event = propertyOf(hooks, host.events[part]);
  if (hooks && hooks.type !== "object") throw leftAlone(path, "has `hooks` that are not an object");
  if (event && event.type !== "array") throw leftAlone(path, `has \`hooks.${host.events[part]}\` that is not a list`);
  return { root, hooks, event };
}

const commandOf = (handler: Node): string => String(propertyOf(handler, "command")?.value ?? "");
const isOurs = (handler: Node): boolean => OUR_COMMAND.test(commandOf(handler));

const handlersOf = (event: Node | undefined, { hasFlatHooks }: Host): Node[] =>
  event?.children?.flatMap((entry) => (hasFlatHooks ? entry : (propertyOf(entry, "hooks")?.children ?? []))) ?? [];

const handlersOfAllEvents = ({ hooks }: Parsed, host: Host): Node[] =>
  hooks?.children?.flatMap((property) => handlersOf(property.children?.[1], host)) ?? [];

const ourHandlers = (text: string | undefined, file: SettingsFile): Node[] =>
  handlersOf(parse(text, file).event, file.host).filter(isOurs);

/** The tools that start this handler: those of its entry's `matcher` that its own `if` does not rule out. */
function toolsOf(handler: Node, { tools, hasFlatHooks }: Host): readonly string[] {
  if (hasFlatHooks) return tools;
  const matcher = String(propertyOf(handler.parent?.parent?.parent, "matcher")?.value ?? "");
  const rule = propertyOf(handler, "if")?.value;
  const isMatched = (tool: string): boolean => /^\.?\*?$/.test(matcher) || matcher.includes(tool);
  return tools.filter((tool) => isMatched(tool) && (!rule || String(rule).startsWith(tool)));
}

export const installedHooks = (text: string, file: SettingsFile): { command: string; tools: readonly string[] }[] =>
  ourHandlers(text, file).map((handler) => ({ command: commandOf(handler), tools: toolsOf(handler, file.host) }));

export const hasClaudeCodeReviewer = (text: string, file: SettingsFile): boolean =>
  handlersOf(parse(text, file).event, file.host).some((handler) => CLAUDE_CODE_REVIEWER_HOOK.test(commandOf(handler)));

type HandlerMaker = (added: Added, tool: string | undefined, addedVersion: boolean | undefined) => object;

/** The settings with our hook, once for each tool. `handlerFor` makes it, given what had to be added around it. */
export function withHook(text: string | undefined, file: SettingsFile, handlerFor: HandlerMaker): string {
  const { host, path, part } = file;
  const tools = part === "stop" ? [undefined] : host.tools;
  const present = ourHandlers(text, file);
  const isCurrent = (tool: string | undefined, index: number): boolean => {
    const handler = present[index];
    if (!handler || (tool && !toolsOf(handler, host).includes(tool))) return false;
    const stamp = readStamp(commandOf(handler));
    const wanted = handlerFor(stamp?.added ?? "entry", tool, stamp?.addedVersion);
    return isDeepStrictEqual({ ...getNodeValue(handler) }, JSON.parse(asFileText(JSON.stringify(wanted))));
  };
  if (text !== undefined && present.length === tools.length && tools.every(isCurrent)) return text;

  const rest = withoutHook(text, file);
  const parsed = parse(rest, file);
  const { root, hooks, event } = parsed;
  const missing = ADDED[[rest === undefined, !root, !hooks, !event, true].indexOf(true)] ?? "entry";
  const siblings = handlersOfAllEvents(parsed, host).map(commandOf);
  const added = inheritAdded(inheritAdded(missing, siblings, ["hooks"]), stampsIn(rest), ["file", "root"]);
  const needsVersion = host.hasFlatHooks && !propertyOf(root, "version");
  const addedVersion = needsVersion || siblings.some((command) => readStamp(command)?.addedVersion);
  const entries = tools.map((tool) => {
    const handler = handlerFor(added, tool, addedVersion);
    return host.hasFlatHooks ? handler : { matcher: tool, hooks: [handler] };
  });
  const settings = withValue(rest, path, ["hooks", host.events[part]], entries);
  return needsVersion ? withValue(settings, path, ["version"], 1) : settings;
}

/** The settings without our hook, and without what was added for it and holds nothing else. */
export function withoutHook(text: string | undefined, file: SettingsFile): string | undefined {
  // The last first, which undoes the edits to the byte.
  const handler = ourHandlers(text, file).at(-1);
  if (text === undefined || !handler) return text;
  const { added = "entry", addedVersion } = readStamp(commandOf(handler)) ?? {};
  const parsed = parse(text, file);
  const version = propertyOf(parsed.root, "version");
  const others = handlersOfAllEvents(parsed, file.host).filter(({ offset }) => offset !== handler.offset);
  // Hooks that the user has added since need the version too.
  const isVersionNeeded = others.some((other) => isOurs(other) || ADDED.indexOf(added) < ADDED.indexOf("event"));
  if (addedVersion && version && !isVersionNeeded) return withoutHook(remove(text, version), file);

  const entry = file.host.hasFlatHooks ? handler : handler.parent?.parent?.parent;
  const isAlone = file.host.hasFlatHooks || handler.parent?.children?.length === 1;
  const levels = Math.min(3, ADDED.indexOf("entry") - ADDED.indexOf(added));
  return withoutHook(entry && isAlone ? withoutValue(text, entry, levels, added) : remove(text, handler), file);
}
