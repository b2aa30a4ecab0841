import { Argument, type Command, Option } from "commander";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import type { Attempt, Decision } from "../../../flows/gate/attempt.ts";
import { GATE_NAMES, type GateName, HOSTS, type HostName } from "../../../flows/gate/hook/agents.ts";
import { readStamp } from "../../../flows/gate/install/stamp.ts";
import { tell, writeResult } from "../terminal/output.ts";

/** Exit 2 would block the agent's command, so the hook's own errors end with 1, as does a commit that git must stop. */
const FAILED = 1;

/** Git has written a push's refs long before Node has started. */
const WAIT_FOR_REFS_MS = 500;

type Flags = Readonly<{ setup?: string; prePush?: boolean }>;

export const gateArgument = (): Argument =>
  new Argument("[host]", "the agent, or git for its own hooks").choices(GATE_NAMES).default("claude");

export function addHookCommand(program: Command): void {
  program
    .command("hook")
    .description("Run the gate for a commit, a push or an ended turn, as an agent or git does")
    .addArgument(gateArgument())
    .argument("[remote...]", "what git passes to a pre-push hook")
    .option("--pre-push", "with git: review the push whose refs are on standard input")
    .addOption(new Option("--setup <stamp>").hideHelp())
    .exitOverride((error) => {
      if (error.exitCode !== 0) process.exit(FAILED);
      throw error;
    })
    .action(async (name: GateName, _remote: readonly string[], { setup, prePush }: Flags) => {
      // A reviewer's own commands are not reviewed.
      if (process.env.QUORUM_REVIEWING === "1") return;
      try {
        await (name === "git" ? gateGit(prePush ?? false) : gateAgent(name, setup));
      } catch (error) {
        tell(`quorum: Nothing was reviewed. ${messageOf(error)}`);
        process.exitCode = FAILED;
      }
    });
}

async function gateAgent(name: HostName, stamp: string | undefined): Promise<void> {
  // bin.ts has read it already.
  const input = (globalThis as { quorumHookInput?: Buffer }).quorumHookInput;
  if (!input) {
    throw new QuorumError(
      `\`quorum hook ${name}\` expects a tool call from ${HOSTS[name].title} on standard input.`,
      `Install it with \`quorum setup ${name}\`.`,
    );
  }
  const { answerAgent } = await import("../../../flows/gate/hook/agent-hook.ts");
  const hostTimeout = readStamp(`--setup=${stamp}`)?.timeoutSeconds;
  const answer = await answerAgent({ host: HOSTS[name], input, cwd: process.cwd(), env: process.env, hostTimeout });
  if (answer) await writeResult(JSON.stringify(answer));
}

/** Unless a push is certain, the input may be a pipe that a hook manager never closes. */
async function readGitInput(isPush: boolean): Promise<string> {
  // Git sets the variable for the hooks of a commit.
  if (process.stdin.isTTY || (!isPush && process.env.GIT_INDEX_FILE)) return "";
  const timer = isPush ? undefined : setTimeout(() => process.stdin.destroy(), WAIT_FOR_REFS_MS);
  let input = "";
  process.stdin.setEncoding("utf8").on("data", (chunk) => {
    clearTimeout(timer);
    input += chunk;
  });
  await new Promise((done) => process.stdin.on("end", done).on("close", done).on("error", done));
  clearTimeout(timer);
  return input;
}

async function judgeForGit(isPush: boolean, attempt: Omit<Attempt, "occasion">): Promise<Decision> {
  const { judgePush, readUpdates } = await import("../../../flows/gate/hook/push-hook.ts");
  const updates = readUpdates(await readGitInput(isPush), process.env);
  if (isPush || updates?.length) return judgePush(updates, { ...attempt, occasion: "push" });
  return (await import("../../../flows/gate/hook/git-hook.ts")).judgeStaged({ ...attempt, occasion: "commit" });
}

async function gateGit(isPush: boolean): Promise<void> {
  const progress = (await import("../terminal/progress.ts")).showProgress();
  const attempt = { cwd: process.cwd(), env: process.env, conversation: "git", onProgress: progress.listener };
  const { feedback, notes } = await judgeForGit(isPush, attempt).finally(progress.stop);
  if (notes.length > 0) tell(`Quorum: ${notes.join("\n")}`);
  if (!feedback) return;
  tell(`\n${feedback}`);
  process.exitCode = FAILED;
}
