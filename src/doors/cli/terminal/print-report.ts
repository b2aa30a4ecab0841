import type { Forecast } from "../../../finding/forecast.ts";
import type { Report } from "../../../finding/report.ts";
import { printableJson, withoutLogCommands } from "../../../render/log-text.ts";
import { PLAIN_SCREEN, type Screen, screenOf } from "../../../render/terminal/screen.ts";
import type { View } from "../../../render/terminal/terminal-report.ts";
import { exitCodeOf, explainGaps, headline, reviewerWarnings } from "../../../render/verdict.ts";
import type { Configuration } from "../../../settings/load-settings.ts";
import { tellLine } from "./lines.ts";
import { writeResult } from "./output.ts";

type Destination = Pick<Configuration, "settings" | "env" | "repo">;

const goesToFile = ({ settings }: Destination): boolean => Boolean(settings.output) && settings.output !== "-";

/** Whether the person at the terminal sees the result, and with it the notices in it. */
const isRead = (config: Destination): boolean => config.settings.format === "text" && !goesToFile(config);

export const screenFor = (config: Destination): Screen =>
  goesToFile(config) ? PLAIN_SCREEN : screenOf(process.stdout, config.env);

const viewOf = (config: Destination, hints: boolean): View => ({
  ...screenFor(config),
  folder: config.repo?.prefix ?? "",
  hints,
});

/** Prints the report and sets the exit code. `isSaved`: `fix` and `dismiss` know its findings. */
export async function printReport(report: Report, config: Destination, isSaved = Boolean(config.repo)): Promise<void> {
  process.exitCode = exitCodeOf(report, config.settings);
  await showReport(report, config, isSaved);
  const explanation = explainGaps(report, config.settings, "flag");
  if (explanation) tellLine(explanation);
}

/** Prints the report in the chosen format. */
export async function showReport(report: Report, config: Destination, isSaved: boolean): Promise<void> {
  if (config.settings.format === "gitlab" && goesToFile(config)) {
    // GitLab shows little of that report, so the job's log gets the review too.
    await showReport(report, { ...config, settings: { ...config.settings, format: "text", output: "-" } }, isSaved);
  } else if (!isRead(config)) {
    for (const warning of reviewerWarnings(report)) tellLine(`Warning: ${warning}`);
    for (const notice of report.notices) tellLine(`Note: ${notice}`);
    if (report.status !== "reviewed" || goesToFile(config)) tellLine(headline(report));
  }
  await writeResult(await render(report, config, isSaved), config.settings.output);
}

async function render(report: Report, config: Destination, isSaved: boolean): Promise<string> {
  switch (config.settings.format) {
    case "json":
      return printableJson(report);
    case "sarif":
      return printableJson((await import("../../../render/machine/sarif.ts")).toSarif(report));
    case "rdjson":
      return printableJson((await import("../../../render/machine/rdjson.ts")).toRdjson(report));
    case "gitlab":
      return printableJson((await import("../../../render/machine/code-quality.ts")).toCodeQuality(report));
    case "markdown":
      return withoutLogCommands((await import("../../../render/markdown/report.ts")).renderMarkdownReport(report));
    case "text": {
      const { renderTerminalReport } = await import("../../../render/terminal/terminal-report.ts");
      return withoutLogCommands(renderTerminalReport(report, viewOf(config, isSaved)));
    }
  }
}

export async function printForecast(forecast: Forecast, config: Destination): Promise<void> {
  if (!isRead(config)) for (const notice of forecast.notices) tellLine(`Note: ${notice}`);
  await writeResult(await renderForecast(forecast, config), config.settings.output);
}

async function renderForecast(forecast: Forecast, config: Destination): Promise<string> {
  switch (config.settings.format) {
    case "markdown":
      return withoutLogCommands((await import("../../../render/markdown/report.ts")).renderMarkdownForecast(forecast));
    case "text": {
      const { renderTerminalForecast } = await import("../../../render/terminal/terminal-forecast.ts");
      return withoutLogCommands(renderTerminalForecast(forecast, viewOf(config, false)));
    }
    default:
      // Not in a format for findings: an empty one would pass for a clean review.
      return printableJson(forecast);
  }
}
