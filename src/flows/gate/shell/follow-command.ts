import {
  type Assignment,
  type Command,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
  type WordPart,
} from "unbash";
import { expandHereDoc, expandText, expandWord, type Scope } from "./expand-word.ts";
import { followInnerCommands } from "./inner-commands.ts";
import { afterUnknownProgram, followProgram, isCheck, shown, textOfFile, withVariables } from "./programs.ts";
import {
  collapseStates,
  type Invocation,
  inDoubt,
  isKnown,
  mayFail,
  type Outcome,
  type ShellState,
  succeeds,
  UNKNOWN,
  withWritten,
} from "./shell-state.ts";
import { programName, resolvePath, unwrap } from "./wrappers.ts";

export type Follower = Readonly<{
  /** The whole command that is being followed. */
  text: string;
  node: (node: SyntaxNode, state: ShellState, input?: string) => Promise<Outcome[]>;
  /** Folder, variables and functions are the caller's again afterwards. `inner` sets them for the subshell. */
  subshell: (node: SyntaxNode, state: ShellState, input?: string, inner?: Partial<ShellState>) => Promise<Outcome[]>;
  /** `sh -c SCRIPT ARGS…`, where the first argument is `$0`. */
  script: (script: string, call: Invocation, state: ShellState) => Promise<Outcome[]>;
  git: (call: Invocation, state: ShellState, follower: Follower) => Promise<Outcome[]>;
}>;

const NO_FILE = /^(.&[\d-]+$|[&>|]+\/dev\/)/;
const SHELLS = /^(ba|z|da|k|a)?sh$/;

export async function followCommand(
  follower: Follower,
  node: Command,
  start: ShellState,
  input: string,
): Promise<Outcome[]> {
  const scope = await followSubstitutions(follower, [node], start);
  const entryOf = ({ name, value, append }: Assignment): [string, string] => [
    name,
    value.type === "Word" && !append ? expandText(value, scope) : UNKNOWN,
  ];
  const assigned = node.prefix.filter((part) => part.type === "Assignment").map(entryOf);
  const args = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) =>
    word.type === "Word" ? expandWord(word, scope) : entryOf(word).join("="),
  );
  return redirected(node.redirects, scope, input, async (state, text) => {
    const inner = assigned.length > 0 ? withVariables(state, assigned) : state;
    if (args.length > 0)
      return followCall(follower, { args, cwd: state.cwd, env: inner.variables, input: text }, state);
    // Whether git sees these depends on an `export` that may lie in the past.
    const [moved] = assigned.find(([name]) => /^GIT_(DIR|WORK_TREE|INDEX_FILE)$/.test(name)) ?? [];
    return succeeds(moved ? inDoubt(inner, `it sets ${moved}`) : inner, "");
  });
}

/** Follows the `$(…)` within these nodes, since they have effects too. */
export async function followSubstitutions(
  follower: Follower,
  nodes: readonly SyntaxNode[],
  start: ShellState,
): Promise<Scope> {
  const found: Extract<WordPart, { script: unknown }>[] = [];
  const collect = (node: SyntaxNode): void => {
    if (node.type === "CommandExpansion" || node.type === "ProcessSubstitution") found.push(node);
    else forEachChild(node, collect);
  };
  nodes.forEach(collect);

  let state = start;
  const printed = new Map<WordPart, string>();
  for (const part of found) {
    const outcomes = part.script ? await follower.subshell(part.script, state) : [];
    // The way that succeeds throughout comes first.
    const [first, ...others] = outcomes.filter((outcome) => start.refused || !outcome.state.refused);
    if (!first) continue;
    const isSure = others.every((other) => other.state === first.state);
    const ways = others.map((other) => other.state);
    state = isSure ? first.state : collapseStates(first.state, ways, `${shown([part.text])} can go several ways`);
    if (others.length === 0) printed.set(part, first.output ?? UNKNOWN);
  }
  return { state, printed };
}

/** Gives `follow` the text of its standard input, and notes the files that its output goes to. */
export async function redirected(
  redirects: readonly Redirection[],
  scope: Scope,
  piped: string,
  follow: (state: ShellState, input: string) => Promise<Outcome[]>,
): Promise<Outcome[]> {
  let input = piped;
  const targets: string[] = [];
  for (const redirect of redirects) {
    const target = redirect.type !== "HereDoc" && redirect.target ? expandText(redirect.target, scope) : "";
    const path = resolvePath(scope.state.cwd, target);
    if (redirect.type === "HereDoc") input = expandHereDoc(redirect, scope);
    else if (redirect.type === "HereString") input = `${target}\n`;
    else if (redirect.operator === "<") input = await textOfFile(scope.state, path);
    else if (!NO_FILE.test(redirect.operator + target)) targets.push(path);
  }
  const outcomes = await follow(withWritten(scope.state, targets), input);
  const [only] = outcomes;
  const isWholeText = redirects.some(({ operator, descriptor }) => operator === ">" && !descriptor);
  if (!only || outcomes.length > 1 || targets.length !== 1 || !isWholeText) return outcomes;
  return [{ state: withWritten(only.state, targets, only.output), ok: only.ok, output: "" }];
}

async function followCall(follower: Follower, wrapped: Invocation, state: ShellState): Promise<Outcome[]> {
  const body = state.functions.get(wrapped.args[0] ?? "");
  if (body) return follower.node(body, withVariables(state, positional(wrapped.args)), wrapped.input);

  const call = unwrap(wrapped);
  const name = programName(call.args[0]);
  if (name.toLowerCase() === "git") return follower.git(call, state, follower);
  if (name === "eval") {
    const script = call.args.slice(1).join(" ");
    return follower.node(parse(script), beforeScript(script, state), call.input);
  }
  if (SHELLS.test(name)) return followShell(follower, call, state);

  return (await followProgram(call, state)) ?? followUnknownProgram(follower, call, state);
}

const followUnknownProgram = async (follower: Follower, call: Invocation, state: ShellState): Promise<Outcome[]> => [
  ...mayFail(isCheck(call.args) ? state : afterUnknownProgram(state, call.args)),
  ...(await followInnerCommands(follower, call, state)),
];

const positional = (args: readonly string[]): [string, string][] =>
  Array.from({ length: 10 }, (_, index) => [String(index), args[index] ?? ""]);

const beforeScript = (script: string, state: ShellState): ShellState =>
  isKnown(script) ? state : inDoubt(state, "a part of it is put together as it runs");

async function followShell(follower: Follower, call: Invocation, state: ShellState): Promise<Outcome[]> {
  const rest = call.args.slice(1);
  let hasScript = false;
  let readsInput = false;
  while (/^[-+]/.test(rest[0] ?? "")) {
    const option = rest.shift() ?? "";
    hasScript ||= /^-[a-zA-Z]*c/.test(option);
    readsInput ||= /^-[a-zA-Z]*s/.test(option);
    if (/^([-+][a-zA-Z]*[oO]|--rcfile|--init-file)$/.test(option)) rest.shift();
  }
  const script = hasScript ? rest.shift() : (readsInput || rest.length === 0) && call.input;
  if (typeof script !== "string") return followUnknownProgram(follower, call, state);
  return followInnerShell(follower, script, { ...call, args: rest }, state);
}

export function followInnerShell(
  follower: Follower,
  script: string,
  call: Invocation,
  state: ShellState,
): Promise<Outcome[]> {
  const variables = { ...call.env, ...Object.fromEntries(positional(call.args)) };
  const inner = { cwd: call.cwd, variables, functions: new Map() };
  return follower.subshell(parse(script), beforeScript(script, state), call.input, inner);
}
