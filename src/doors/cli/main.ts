import { existsSync } from "node:fs";
import { Command, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { messageOf, QuorumError } from "../../base/errors.ts";
import { nearMiss } from "../../base/text/near-miss.ts";
import { allowV8Flags } from "../../code/wasm-optimiser.ts";
import { withoutLogCommands } from "../../render/log-text.ts";
import { addAskCommand } from "./commands/ask.ts";
import { addCommitsCommand } from "./commands/commits.ts";
import { addConfigCommand } from "./commands/config.ts";
import { addDismissCommand } from "./commands/dismiss.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addEvalCommand } from "./commands/eval.ts";
import { addFixCommand } from "./commands/fix.ts";
import { addHookCommand } from "./commands/hook.ts";
import { addImpactCommand } from "./commands/impact.ts";
import { addInitCommand } from "./commands/init.ts";
import { addLearnCommand } from "./commands/learn.ts";
import { addMcpCommand } from "./commands/mcp.ts";
import { addMergeCommand } from "./commands/merge.ts";
import { addProveCommand } from "./commands/prove.ts";
import { addReviewCommand } from "./commands/review.ts";
import { addRulesCommand } from "./commands/rules.ts";
import { addSetupCommands } from "./commands/setup.ts";
import { addShowCommand } from "./commands/show.ts";
import { fitToScreen } from "./terminal/lines.ts";
import { EXIT, tell } from "./terminal/output.ts";

// Each of these loads its heavy modules only when its command runs.
const COMMANDS = [
  addReviewCommand,
  addImpactCommand,
  addRulesCommand,
  addMergeCommand,
  addShowCommand,
  addAskCommand,
  addProveCommand,
  addFixCommand,
  addDismissCommand,
  addLearnCommand,
  addHookCommand,
  addMcpCommand,
  addSetupCommands,
  addCommitsCommand,
  addInitCommand,
  addConfigCommand,
  addDoctorCommand,
  addEvalCommand,
];

const EXAMPLES = `
Examples:
  quorum                       review all uncommitted work
  quorum --branch              review this branch, with its uncommitted work
  quorum fix                   go through the findings of the last review
  quorum --dry-run             see what a review would send, and to whom
  quorum -r claude -r openai   choose the reviewers
  quorum review --help         see every flag of a review`;

export async function main(args: readonly string[]): Promise<void> {
  allowV8Flags();
  // A reader such as `head` may close the pipe early.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  const program = new Command("quorum")
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText("after", EXAMPLES)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  for (const addCommand of COMMANDS) addCommand(program);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    if (error instanceof QuorumError)
      tell(withoutLogCommands(fitToScreen(`quorum: ${error.message}${commandHint(args, program)}`)));
    else if (!(error instanceof CommanderError)) tellUnexpected(error);
  }
}

/** A mistyped command is read as a path to review. */
function commandHint([first = ""]: readonly string[], program: Command): string {
  const names = program.commands.map((command) => command.name());
  const meant = /^\w+$/.test(first) && !existsSync(first) && nearMiss(first, names);
  return meant ? ` Did you mean \`quorum ${meant}\`?` : "";
}

function tellUnexpected(error: unknown): void {
  const detail = process.env.QUORUM_DEBUG && error instanceof Error ? error.stack : messageOf(error);
  tell(
    `quorum: Something unexpected went wrong: ${detail}\nRun again with QUORUM_DEBUG=1 to see where, and please report it.`,
  );
}
