import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { messageOf, QuorumError } from "../errors.ts";
import { withoutLogCommands } from "../report/log-text.ts";
import { addCommitsCommand } from "./commits.ts";
import { addConfigCommand } from "./config.ts";
import { addDismissCommand } from "./dismiss.ts";
import { addDoctorCommand } from "./doctor.ts";
import { addEvalCommand } from "./eval.ts";
import { addFixCommand } from "./fix.ts";
import { addHookCommand } from "./hook.ts";
import { addImpactCommand } from "./impact.ts";
import { addInitCommand } from "./init.ts";
import { addMergeCommand } from "./merge.ts";
import { EXIT, tell } from "./output.ts";
import { addReviewCommand } from "./review.ts";
import { addSetupCommand } from "./setup.ts";
import { addTeardownCommand } from "./teardown.ts";

// Each of these loads its heavy modules only when its command runs.
const COMMANDS = [
  addReviewCommand,
  addImpactCommand,
  addMergeCommand,
  addFixCommand,
  addDismissCommand,
  addHookCommand,
  addSetupCommand,
  addTeardownCommand,
  addCommitsCommand,
  addInitCommand,
  addConfigCommand,
  addDoctorCommand,
  addEvalCommand,
];

export async function main(args: readonly string[]): Promise<void> {
  // A reader such as `head` may close the pipe early.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  const program = new Command("quorum")
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText("after", "\nWith no command, Quorum reviews. See `quorum review --help` for its flags.")
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  for (const addCommand of COMMANDS) addCommand(program);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    if (error instanceof QuorumError) tell(withoutLogCommands(`quorum: ${error.message}`));
    else if (!(error instanceof CommanderError)) tellUnexpected(error);
  }
}

function tellUnexpected(error: unknown): void {
  const detail = process.env.QUORUM_DEBUG && error instanceof Error ? error.stack : messageOf(error);
  tell(
    `quorum: Something unexpected went wrong: ${detail}\nRun again with QUORUM_DEBUG=1 to see where, and please report it.`,
  );
}
