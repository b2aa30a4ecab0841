import { type AndOr, type For, type If, type Pipeline, parse, type Statement, type SyntaxNode } from "unbash";
import { unique } from "../../../base/collections.ts";
import { expandWord } from "./expand-word.ts";
import { type Follower, followCommand, followInnerShell, followSubstitutions, redirected } from "./follow-command.ts";
import { withVariables } from "./programs.ts";
import {
  inDoubt,
  isKnown,
  mayFail,
  type Outcome,
  standingFor,
  succeeds,
  UNKNOWN,
  unforeseen,
  type World,
} from "./world.ts";

const MAX_STEPS = 5000;
const MAX_WORLDS = 16;
const MAX_TURNS = 50;

/** Follows a shell command through all the ways that it can go, and runs none of it. */
export function followScript(script: string, start: World, git: Follower["git"]): Promise<Outcome[]> {
  let steps = 0;
  const follower: Follower = {
    text: script,
    git,
    script: (text, call, world) => followInnerShell(follower, text, call, world),
    async node(node, world, input = UNKNOWN) {
      if (++steps > MAX_STEPS) return succeeds(unforeseen(world, "it has too many steps to follow"));
      return world.exited ? succeeds(world) : followNode(follower, node, world, input);
    },
    async subshell(node, world, input, inner = {}) {
      const start = { ...world, ...inner };
      const { cwd, variables, functions, exited } = world;
      const outcomes = await follower.node(node, start, input);
      const ends = unique(outcomes.map((outcome) => outcome.world));
      const left = new Map(ends.map((end) => [end, { ...end, cwd, variables, functions, exited }]));
      // The same object as before, so that a subshell without effects does not count as one more way.
      for (const [end, after] of left) if (isSame(after, world)) left.set(end, world as typeof after);
      return outcomes.map((outcome) => ({ ...outcome, world: left.get(outcome.world) ?? world }));
    },
  };
  return follower.node(parse(script), start);
}

const isSame = (a: World, b: World): boolean => (Object.keys(a) as (keyof World)[]).every((key) => a[key] === b[key]);

async function followNode(follower: Follower, node: SyntaxNode, world: World, input: string): Promise<Outcome[]> {
  switch (node.type) {
    case "Script": {
      const start = node.errors?.length ? inDoubt(world, "its syntax is not that of bash") : world;
      return followList(follower, node.commands, start, input);
    }
    case "CompoundList":
      return followList(follower, node.commands, world, input);
    case "Command":
      return followCommand(follower, node, world, input);
    case "AndOr":
      return followAndOr(follower, node, world);
    case "Pipeline":
      return followPipeline(follower, node, world, input);
    case "Subshell":
      return follower.subshell(node.body, world, input);
    case "BraceGroup":
      return follower.node(node.body, world, input);
    case "Redirected": {
      const scope = await followSubstitutions(follower, node.redirects, world);
      return redirected(node.redirects, scope, input, (start, text) => follower.node(node.command, start, text));
    }
    case "If":
      return followIf(follower, [node, ...node.elif], node.else, world);
    case "For":
      return followFor(follower, node, world);
    case "Function":
      return succeeds({ ...world, functions: new Map([...world.functions, [node.name.value, node.body]]) });
    case "Case":
      return followAnyOf(follower, node.items, (await followSubstitutions(follower, [node.word], world)).world);
    case "While":
      return next(await follower.node(node.clause, world), (start) => followAnyOf(follower, [node], start));
    case "ArithmeticFor":
    case "Select":
    case "Coproc":
      return followAnyOf(follower, [node], world);
    default:
      return mayFail((await followSubstitutions(follower, [node], world)).world);
  }
}

/** Takes the next step from each distinct world. */
async function next(outcomes: readonly Outcome[], step: (world: World) => Promise<Outcome[]>): Promise<Outcome[]> {
  let worlds = unique(outcomes.map(({ world }) => world));
  if (worlds.length > MAX_WORLDS) {
    const fullest = worlds.reduce((a, b) => (b.commits.length > a.commits.length && !b.exited ? b : a));
    worlds = [standingFor({ ...fullest, exited: false }, worlds, "it can go too many ways")];
  }
  const results: Outcome[] = [];
  for (const world of worlds) results.push(...(await step(world)));
  return results;
}

async function followList(
  follower: Follower,
  statements: readonly Statement[],
  world: World,
  input: string,
): Promise<Outcome[]> {
  let outcomes = succeeds(world, "");
  for (const [index, { command, background }] of statements.entries()) {
    outcomes = await next(outcomes, async (start) => {
      const ends = await follower[background ? "subshell" : "node"](command, start, input);
      // A refused commit matters only to a retry behind `||`; the statements after it would commit the same files.
      const likely = ends.filter((end) => start.refused || !end.world.refused || index === statements.length - 1);
      if (!background) return likely;
      return likely.flatMap(({ world: end }) =>
        succeeds(end === start ? end : inDoubt(end, "a part of it runs in the background")),
      );
    });
  }
  return statements.length > 1 ? outcomes.map(({ world, ok }) => ({ world, ok })) : outcomes;
}

async function followAndOr(follower: Follower, { commands, operators }: AndOr, world: World): Promise<Outcome[]> {
  let outcomes = succeeds(world);
  for (const [index, command] of commands.entries()) {
    const goesOn = (outcome: Outcome): boolean => outcome.ok === (operators[index - 1] !== "||");
    const stopped = outcomes.filter((outcome) => !goesOn(outcome));
    outcomes = [...(await next(outcomes.filter(goesOn), (start) => follower.node(command, start))), ...stopped];
  }
  return outcomes.map(({ world, ok }) => ({ world, ok }));
}

async function followPipeline(follower: Follower, node: Pipeline, world: World, input: string): Promise<Outcome[]> {
  let outcomes = succeeds(world, input);
  for (const command of node.commands) {
    const piped = (outcomes.length === 1 ? outcomes[0]?.output : undefined) ?? UNKNOWN;
    const likely = outcomes.filter((outcome) => world.refused || !outcome.world.refused);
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
  world: World,
): Promise<Outcome[]> {
  if (!branch) return otherwise ? follower.node(otherwise, world) : succeeds(world);
  const tested = await follower.node(branch.clause, world);
  const where = (ok: boolean): Outcome[] => tested.filter((outcome) => outcome.ok === ok);
  return [
    ...(await next(where(true), (start) => follower.node(branch.then, start))),
    ...(await next(where(false), (start) => followIf(follower, others, otherwise, start))),
  ];
}

async function followFor(follower: Follower, { name, wordlist, body }: For, world: World): Promise<Outcome[]> {
  const scope = await followSubstitutions(follower, wordlist ?? [], world);
  const values = wordlist?.flatMap((word) => expandWord(word, scope)) ?? [UNKNOWN];
  let outcomes = succeeds(scope.world);
  for (const value of values.length <= MAX_TURNS && values.every(isKnown) ? values : [UNKNOWN]) {
    outcomes = await next(outcomes, (start) => follower.node(body, withVariables(start, [[name.value, value]])));
  }
  return outcomes;
}

/** Bodies of which any one may run, or none. */
async function followAnyOf(
  follower: Follower,
  bodies: readonly Readonly<{ body: SyntaxNode }>[],
  world: World,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { body } of bodies) outcomes.push(...(await follower.node(body, world)));
  return [...outcomes, ...succeeds(world)];
}
