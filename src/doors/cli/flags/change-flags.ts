import type { Command } from "commander";

export const addChangeFlags = (command: Command): Command =>
  command
    .argument("[paths...]", "only these files or folders")
    .optionsGroup("What to review (all uncommitted work by default):")
    .option("--staged", "what is staged")
    .option("--unstaged", "what is not staged, new files included")
    .option("--branch", "all since this branch left the default branch (or --base), uncommitted work included")
    .option("--whole", "the named files or folders as they stand, changed or not")
    .option("--commit <rev>", "one commit, against its first parent")
    .option("--base <ref>", "the commits since the merge base with this ref")
    .option("--head <ref>", "with --base: the end of the range (default: HEAD)")
    .optionsGroup("Options:");
