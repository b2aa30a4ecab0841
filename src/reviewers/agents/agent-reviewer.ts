import { once } from "node:events";
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { remember } from "../../base/collections.ts";
import { messageOf, QuorumError } from "../../base/errors.ts";
import { findProgram } from "../../base/files/find-program.ts";
import { withScratchFolder } from "../../base/files/scratch-folder.ts";
import { complaintOf, TOO_LARGE, unfinished } from "../program-failure.ts";
import {
  MAX_REPLY_BYTES,
  NO_USAGE,
  type Question,
  type Reviewer,
  type ReviewerContext,
  type Seat,
  type SharedTree,
  type Usage,
} from "../reviewer.ts";
import { runProgram } from "../run-program.ts";
import { AGENTS, type AgentKind, installCommand } from "./agents.ts";
import { type AgentFailure, diagnose } from "./diagnose.ts";
import { environmentOf, temporaryFolder } from "./environment.ts";
import { borrowExport, type Export } from "./export-tree.ts";
import { disarmMentions } from "./mentions.ts";
import { readOutput } from "./read-output.ts";

type AgentAnswer = Readonly<{ usage: Usage } & ({ text: string } | { failure: AgentFailure })>;
type AgentSetup = Awaited<ReturnType<typeof setUpAgent>>;

/** An agent's own prompt and what it reads need room too. */
const PROMPT_TOKENS = 40_000;
/** Its event stream also holds everything that it read. */
const MAX_STREAM_BYTES = 10 * MAX_REPLY_BYTES;
const SET_UP_MS = 30_000;

const NOTES = {
  whole:
    "Your working folder is a read-only copy of the reviewed tree. Read in it when that settles a doubt, and run none of it.",
  partial:
    "Your working folder is a read-only copy of part of the reviewed tree: a file that is missing there may well exist. Run none of it.",
  none: "You have no tools for files or commands, and need none: answer from the text above.",
};

async function setUpAgent(seat: Seat, { env, cwd, effort }: ReviewerContext) {
  const agent = AGENTS[seat.kind as AgentKind];
  const program = findProgram(seat.program ?? agent.program, env, cwd);
  if (!program) {
    const place = seat.program ? `at ${seat.program}` : `(no \`${agent.program}\` on the PATH)`;
    throw new QuorumError(`${agent.title} was not found ${place}.`, `Install it with \`${installCommand(agent)}\`.`);
  }
  const { driver } = await agent.load();
  const isOwn = (name: string): boolean => driver.variables.test(name) || Object.hasOwn(seat.env ?? {}, name);
  const run = (args: readonly string[], cwd?: string) =>
    withScratchFolder("agent", (scratch) => {
      const own = { ...environmentOf(env, isOwn), ...temporaryFolder(scratch) };
      return runProgram({ program, args, cwd: cwd ?? scratch, env: own, signal: AbortSignal.timeout(SET_UP_MS) });
    });
  const setup = await driver.setUp({ seat, env, cwd, program, run });
  const ownEnv = environmentOf(env, (name) => isOwn(name) || Boolean(setup.variables?.includes(name)));
  return { ...setup, kind: seat.kind, agent, driver, program, effort, env: ownEnv };
}

/** One run of the agent, in the export if there is one and else in an empty folder. */
async function callAgent(
  setup: AgentSetup,
  question: Question,
  model: string | undefined,
  exported: Export | undefined,
  scratch: string,
): Promise<AgentAnswer> {
  const { agent, driver, program, effort } = setup;
  const { signal } = question;
  const isWhole = await Promise.race([exported?.isWhole, signal.aborted || once(signal, "abort")]);
  const cwd = exported?.path ?? join(realpathSync.native(scratch), "empty");
  if (!exported) mkdirSync(cwd);

  const schema = JSON.stringify(question.schema);
  const whole = [
    question.instructions,
    question.prompt,
    exported ? NOTES[isWhole ? "whole" : "partial"] : NOTES.none,
    ...(driver.needsSchemaInPrompt ? [`End with one JSON object that fits this schema:\n${schema}`] : []),
  ].join("\n\n");
  const { prompt, restore } = driver.attachesMentions ? disarmMentions(whole) : { prompt: whole, restore: String };
  function file(name: string, text: string): string {
    writeFileSync(join(scratch, name), text);
    return join(scratch, name);
  }
  const launch = setup.launch({ prompt, schema, model, effort, mayRead: exported !== undefined, file });
  const env = { ...setup.env, ...temporaryFolder(scratch), PWD: cwd, ...launch.env };
  const result = await runProgram({ ...launch, program, cwd, env, signal, maxBytes: MAX_STREAM_BYTES });

  const { usage, ...output } = readOutput(driver, result);
  const stopped = unfinished(result, agent.title, `Install it again with \`${installCommand(agent)}\`.`);
  if (stopped) return { usage, failure: stopped };
  if ("words" in output)
    return { usage, failure: diagnose(agent, setup.kind, output.words, complaintOf(output.words, env)) };
  if (Buffer.byteLength(output.text) > MAX_REPLY_BYTES)
    return { usage, failure: { kind: "call", reason: `${agent.title} ${TOO_LARGE}` } };
  // Agents like to name a file by its full path, here inside JSON.
  return { usage, text: restore(output.text).replaceAll(JSON.stringify(cwd + sep).slice(1, -1), "") };
}

const addUsage = (a: Usage, b: Usage): Usage => ({
  inputTokens: a.inputTokens + b.inputTokens,
  outputTokens: a.outputTokens + b.outputTokens,
  costUsd: b.costUsd === null ? null : (a.costUsd ?? 0) + b.costUsd,
});

export async function openAgentReviewer(seat: Seat, context: ReviewerContext): Promise<Reviewer> {
  const setup = await setUpAgent(seat, context);
  const exports = new Map<SharedTree, Export>();

  function exportFor({ tree, prompt }: Question): Export | undefined {
    if (!tree || setup.noToolsBecause) return undefined;
    return remember(exports, tree, () => borrowExport(tree, prompt));
  }
  const askModel = (question: Question, model: string | undefined): Promise<AgentAnswer> =>
    withScratchFolder("agent", (scratch) => callAgent(setup, question, model, exportFor(question), scratch)).catch(
      (error) => ({
        usage: NO_USAGE,
        failure: { kind: "call", reason: `Cannot run ${setup.agent.title}: ${messageOf(error)}` },
      }),
    );

  const endpoints = Object.entries(setup.env).filter(([name]) => /_(BASE_URL|MODEL)$/.test(name));
  return {
    identity: JSON.stringify([
      seat.kind,
      seat.model,
      seat.backupModel,
      context.effort,
      setup.program,
      setup.noToolsBecause,
      endpoints,
    ]),
    promptTokens: PROMPT_TOKENS,
    priceOf: () => null,
    reads: "a copy",
    async ask(question) {
      const first = await askModel(question, seat.model);
      if (!seat.backupModel || !("failure" in first && first.failure.backupMayWork)) return first;
      const second = await askModel(question, seat.backupModel);
      return { ...second, usage: addUsage(first.usage, second.usage) };
    },
    async close() {
      for (const { release } of exports.values()) release();
      exports.clear();
    },
  };
}

/** What the agent can read on this machine when it may explore, in words. */
export async function describeReach(seat: Seat, context: ReviewerContext): Promise<string> {
  const { noToolsBecause, reach } = await setUpAgent(seat, context);
  return noToolsBecause
    ? `the prompt alone: ${noToolsBecause}`
    : (reach ?? "the prompt and an export of the reviewed tree");
}
