import { Argument, type Command, Option } from "commander";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { GATE_NAMES, type GateName, HOSTS, type HostName } from "../../../flows/gate/hook/agents.ts";
import { readStamp } from "../../../flows/gate/install/stamp.ts";
import { tell, writeResult } from "../terminal/output.ts";

/** Exit 2 would block the agent's command, so the hook's own errors end with 1, as does a commit that git must stop. */
const FAILED = 1;

export const gateArgument = (): Argument =>
  new Argument("[host]", "the agent, or git for a pre-commit hook").choices(GATE_NAMES).default("claude");

export function addHookCommand(program: Command): void {
  program
    .command("hook")
    .description("Run the commit gate, as an agent or git does")
    .addArgument(gateArgument())
    .addOption(new Option("--setup <stamp>").hideHelp())
    .exitOverride((error) => {
      if (error.exitCode !== 0) process.exit(FAILED);
      throw error;
    })
    .action(async (name: GateName, { setup }: { setup?: string }) => {
      // A reviewer's own commands are not reviewed.
      if (process.env.QUORUM_REVIEWING === "1") return;
      try {
        await (name === "git" ? gateStaged() : gateAgent(name, setup));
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

async function gateStaged(): Promise<void> {
  const [{ judgeStaged }, { showProgress }] = await Promise.all([
    import("../../../flows/gate/hook/git-hook.ts"),
    import("../terminal/progress.ts"),
  ]);
  const progress = showProgress();
  const attempt = { cwd: process.cwd(), env: process.env, conversation: "git", onProgress: progress.listener };
  const { feedback, notes } = await judgeStaged(attempt).finally(progress.stop);
  if (notes.length > 0) tell(`Quorum: ${notes.join("\n")}`);
  if (!feedback) return;
  tell(`\n${feedback}`);
  process.exitCode = FAILED;
}
