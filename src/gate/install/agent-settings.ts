import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { QuorumError } from "../../errors.ts";
import { refuseWideText } from "../../settings/settings-file.ts";
import type { Host } from "../hosts.ts";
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

export const hasHook = (text: string, file: SettingsFile): boolean => ourHandlers(parse(text, file)).length > 0;

export const hasOlderGate = (text: string, file: SettingsFile): boolean =>
  handlersOf(parse(text, file)).some((handler) => /claude-code-reviewer\S* hook\b/.test(commandOf(handler)));

/** The settings with our hook, once. `handlerFor` makes it, given what had to be added around it. */
export function withHook(text: string | undefined, file: SettingsFile, handlerFor: (added: Added) => object): string {
  const [present, ...more] = ourHandlers(parse(text ?? "", file));
  if (text !== undefined && present && more.length === 0) {
    const wanted = handlerFor(readStamp(commandOf(present))?.added ?? "entry");
    if (isDeepStrictEqual({ ...getNodeValue(present) }, JSON.parse(asFileText(JSON.stringify(wanted))))) return text;
  }

  const rest = withoutHook(text, file);
  const { root, hooks, event } = parse(rest ?? "", file);
  const { newline, step } = layoutOf(rest ?? "");
  const json = (value: object): string => asFileText(JSON.stringify(value, null, step));
  const entry = (added: Added): object => ({ matcher: file.host.tool, hooks: [handlerFor(added)] });
  const events = (added: Added): object => ({ [file.host.event]: [entry(added)] });
  if (rest === undefined) return `${json({ hooks: events("file") })}\n`;
  if (!root) return rest + `\n${json({ hooks: events("root") })}\n`.replaceAll("\n", newline);
  if (!hooks) return append(rest, root, `"hooks": ${json(events("hooks"))}`);
  if (!event) return append(rest, hooks, `"${file.host.event}": ${json([entry("event")])}`);
  return append(rest, event, json(entry("entry")));
}

/** The settings without our hook, and without what was added for it and holds nothing else. */
export function withoutHook(text: string | undefined, file: SettingsFile): string | undefined {
  const parsed = parse(text ?? "", file);
  const [handler] = ourHandlers(parsed);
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
