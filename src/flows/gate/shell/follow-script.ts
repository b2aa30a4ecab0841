import { type AndOr, type For, type If, type Pipeline, parse, type Statement, type SyntaxNode } from "unbash";
import { unique } from "../../../base/collections.ts";
import { expandWord } from "./expand-word.ts";
import { type Follower, followCommand, followInnerShell, followSubstitutions, redirected } from "./follow-command.ts";
import { withVariables } from "./programs.ts";
import {
  collapseStates,
  inDoubt,
  isKnown,
  mayFail,
  type Outcome,
  type ShellState,
  succeeds,
  UNKNOWN,
  unforeseen,
} from "./shell-state.ts";

const MAX_STEPS = 5000;
const MAX_STATES = 16;
const MAX_TURNS = 50;

/** Follows a shell command through all the ways that it can go, and runs none of it. */
export function followScript(script: string, start: ShellState, git: Follower["git"]): Promise<Outcome[]> {
  let steps = 0;
  const follower: Follower = {
    text: script,
    git,
    script: (text, call, state) => followInnerShell(follower, text, call, state),
    async node(node, state, input = UNKNOWN) {
      if (++steps > MAX_STEPS) return succeeds(unforeseen(state, "it has too many steps to follow"));
      return state.exited ? succeeds(state) : followNode(follower, node, state, input);
    },
    async subshell(node, state, input, inner = {}) {
      const start = { ...state, ...inner };
      const { cwd, variables, functions, exited } = state;
      const outcomes = await follower.node(node, start, input);
      const ends = unique(outcomes.map((outcome) => outcome.state));
      const left = new Map(ends.map((end) => [end, { ...end, cwd, variables, functions, exited }]));
      // Returns the same object, so that a subshell without effects does not add a state to follow.
      for (const [end, after] of left) if (isSame(after, state)) left.set(end, state as typeof after);
      return outcomes.map((outcome) => ({ ...outcome, state: left.get(outcome.state) ?? state }));
    },
  };
  return follower.node(parse(script), start);
}

const isSame = (a: ShellState, b: ShellState): boolean =>
  (Object.keys(a) as (keyof ShellState)[]).every((key) => a[key] === b[key]);

async function followNode(follower: Follower, node: SyntaxNode, state: ShellState, input: string): Promise<Outcome[]> {
  switch (node.type) {
    case "Script": {
      const start = node.errors?.length ? inDoubt(state, "its syntax is not that of bash") : state;
      return followList(follower, node.commands, start, input);
    }
    case "CompoundList":
      return followList(follower, node.commands, state, input);
    case "Command":
      return followCommand(follower, node, state, input);
    case "AndOr":
      return followAndOr(follower, node, state);
    case "Pipeline":
      return followPipeline(follower, node, state, input);
    case "Subshell":
      return follower.subshell(node.body, state, input);
    case "BraceGroup":
      return follower.node(node.body, state, input);
    case "Redirected": {
      const scope = await followSubstitutions(follower, node.redirects, state);
      return redirected(node.redirects, scope, input, (start, text) => follower.node(node.command, start, text));
    }
    case "If":
      return followIf(follower, [node, ...node.elif], node.else, state);
    case "For":
      return followFor(follower, node, state);
    case "Function":
      return succeeds({ ...state, functions: new Map([...state.functions, [node.name.value, node.body]]) });
    case "Case":
      return followAnyOf(follower, node.items, (await followSubstitutions(follower, [node.word], state)).state);
    case "While":
      return next(await follower.node(node.clause, state), (start) => followAnyOf(follower, [node], start));
    case "ArithmeticFor":
    case "Select":
    case "Coproc":
      return followAnyOf(follower, [node], state);
    default:
      return mayFail((await followSubstitutions(follower, [node], state)).state);
  }
}

/** Takes the next step from each distinct state. */
async function next(outcomes: readonly Outcome[], step: (state: ShellState) => Promise<Outcome[]>): Promise<Outcome[]> {
  let states = unique(outcomes.map(({ state }) => state));
  if (states.length > MAX_STATES) {
    const fullest = states.reduce((a, b) => (b.commits.length > a.commits.length && !b.exited ? b : a));
    states = [collapseStates({ ...fullest, exited: false }, states, "it can go too many ways")];
  }
  const results: Outcome[] = [];
  for (const state of states) results.push(...(await step(state)));
  return results;
}

async function followList(
  follower: Follower,
  statements: readonly Statement[],
  state: ShellState,
  input: string,
): Promise<Outcome[]> {
  let outcomes = succeeds(state, "");
  for (const [index, { command, background }] of statements.entries()) {
    outcomes = await next(outcomes, async (start) => {
      const ends = await follower[background ? "subshell" : "node"](command, start, input);
      // A refused commit matters only to a retry behind `||`; the statements after it would commit the same files.
      const likely = ends.filter((end) => start.refused || !end.state.refused || index === statements.length - 1);
      if (!background) return likely;
      return likely.flatMap(({ state: end }) =>
        succeeds(end === start ? end : inDoubt(end, "a part of it runs in the background")),
      );
    });
  }
  return statements.length > 1 ? outcomes.map(({ state, ok }) => ({ state, ok })) : outcomes;
}

async function followAndOr(follower: Follower, { commands, operators }: AndOr, state: ShellState): Promise<Outcome[]> {
  let outcomes = succeeds(state);
  for (const [index, command] of commands.entries()) {
    const goesOn = (outcome: Outcome): boolean => outcome.ok === (operators[index - 1] !== "||");
    const stopped = outcomes.filter((outcome) => !goesOn(outcome));
    outcomes = [...(await next(outcomes.filter(goesOn), (start) => follower.node(command, start))), ...stopped];
  }
  return outcomes.map(({ state, ok }) => ({ state, ok }));
}

async function followPipeline(
  follower: Follower,
  node: Pipeline,
  state: ShellState,
  input: string,
): Promise<Outcome[]> {
  let outcomes = succeeds(state, input);
  for (const command of node.commands) {
    const piped = (outcomes.length === 1 ? outcomes[0]?.output : undefined) ?? UNKNOWN;
    const likely = outcomes.filter((outcome) => state.refused || !outcome.state.refused);
    outcomes = await next(likely, (start) =>
      follower[node.commands.length > 1 ? "subshell" : "node"](command, start, piped),
    );
  }
  const isNegated = node.prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  return outcomes.map((outcome) => ({ ...outcome, ok: outcome.ok !== isNegated }));
}

async function followIf(
  follower: Follower,
  [branch, ...others]: readonly Pick<If, "clause" | "then">[],
  otherwise: SyntaxNode | undefined,
  state: ShellState,
): Promise<Outcome[]> {
  if (!branch) return otherwise ? follower.node(otherwise, state) : succeeds(state);
  const tested = await follower.node(branch.clause, state);
  const where = (ok: boolean): Outcome[] => tested.filter((outcome) => outcome.ok === ok);
  return [
    ...(await next(where(true), (start) => follower.node(branch.then, start))),
    ...(await next(where(false), (start) => followIf(follower, others, otherwise, start))),
  ];
}

async function followFor(follower: Follower, { name, wordlist, body }: For, state: ShellState): Promise<Outcome[]> {
  const scope = await followSubstitutions(follower, wordlist ?? [], state);
  const values = wordlist?.flatMap((word) => expandWord(word, scope)) ?? [UNKNOWN];
  let outcomes = succeeds(scope.state);
  for (const value of values.length <= MAX_TURNS && values.every(isKnown) ? values : [UNKNOWN]) {
    outcomes = await next(outcomes, (start) => follower.node(body, withVariables(start, [[name.value, value]])));
  }
  return outcomes;
}

/** Bodies of which any one may run, or none. */
async function followAnyOf(
  follower: Follower,
  bodies: readonly Readonly<{ body: SyntaxNode }>[],
  state: ShellState,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { body } of bodies) outcomes.push(...(await follower.node(body, state)));
  return [...outcomes, ...succeeds(state)];
}
