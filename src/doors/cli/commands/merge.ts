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
  addSettingFlags(command, ["format", "output", "minVotes", "minSeverity", "failOn", "strict"]).action(
    async (files: string[]) => {
      const [{ loadSettings }, { mergeFiles }, { printReport }, { applyMinSeverity }] = await Promise.all([
        import("../../../settings/load-settings.ts"),
        import("../../../flows/local/merge/merge-files.ts"),
        import("../terminal/print-report.ts"),
        import("../../../review/merge/min-severity.ts"),
      ]);
      const given = givenSettings(command);
      const config = await loadSettings({ door: "terminal", cwd: process.cwd(), env: process.env, given });
      const report = await mergeFiles(files, config.settings.minVotes);
      const { findings, dropped } = applyMinSeverity(report.findings, config.settings);
      await printReport(
        {
          ...report,
          findings,
          dropped: [...report.dropped, ...dropped],
          notices: [...config.notices, ...report.notices],
        },
        config,
      );
    },
  );
}
