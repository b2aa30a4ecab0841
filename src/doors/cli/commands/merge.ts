import type { Command } from "commander";
import { addSettingFlags, givenSettings } from "../flags/setting-flags.ts";

export function addMergeCommand(program: Command): void {
  const command = program
    .command("merge")
    .summary("Merge replies or reports made elsewhere")
    .description(
      "Merge replies or reports made elsewhere into one report, without a model or a repository. " +
        "A reply's reviewer is its file's name less the extension.",
    )
    .argument("<files...>", "a reviewer's reply, or a report written with --format json");
  addSettingFlags(command, ["format", "output", "minVotes", "failOn", "strict"]).action(async (files: string[]) => {
    const [{ loadSettings }, { mergeFiles }, { printReport }] = await Promise.all([
      import("../../../settings/load-settings.ts"),
      import("../../../flows/local/merge/merge-files.ts"),
      import("../terminal/print-report.ts"),
    ]);
    const given = givenSettings(command);
    const config = await loadSettings({ door: "terminal", cwd: process.cwd(), env: process.env, given });
    const report = await mergeFiles(files, config.settings.minVotes);
    await printReport({ ...report, notices: [...config.notices, ...report.notices] }, config);
  });
}
