import { countOf, formatNumber, shorten } from "../../base/text/text.ts";
import type { Forecast } from "../../finding/forecast.ts";
import { formatCalls, formatCost } from "../figures.ts";
import { printableLine } from "../log-text.ts";
import { forecastHeadline } from "../verdict.ts";
import { hang, joinBlocks, section } from "./layout.ts";
import { pathFrom } from "./paths.ts";
import { paint } from "./screen.ts";
import { fitRows, gapSection, labelled, ruleSection, type View } from "./terminal-report.ts";

export function renderTerminalForecast(forecast: Forecast, view: View): string {
  const batches = forecast.batches.flatMap(({ files, changedLines, evidence }, index) => {
    const size = paint(view, "dim", `(${countOf(changedLines, "changed line")})`);
    const related = evidence.flatMap(({ file, lines, reasons }) => {
      const why = printableLine(shorten(`${countOf(lines, "line")}: ${reasons.join(", ")}`, 120));
      return hang(view, "     + ", `${pathFrom(view.folder, file)} ${paint(view, "dim", `(${why})`)}`);
    });
    return [
      ...hang(view, `  ${index + 1}. `, `${files.map((file) => pathFrom(view.folder, file)).join(", ")} ${size}`),
      ...related,
    ];
  });
  const reviewers = forecast.reviewers.map((reviewer) => [
    `  ${printableLine(reviewer.name)}`,
    formatCalls(reviewer),
    `about ${formatNumber(reviewer.inputTokens)} tokens in`,
    formatCost(reviewer.costUsd),
  ]);
  return joinBlocks([
    section(
      view,
      `${forecast.overCap ? "Without the cost cap, would" : "Would"} send ${countOf(forecast.batches.length, "batch", "batches")}`,
      forecast.batches.some(({ evidence }) => evidence.length > 0)
        ? [
            ...batches,
            ...hang(
              view,
              "  ",
              paint(view, "dim", "+ is related code, sent beside the change. --no-explore leaves only the call sites."),
            ),
          ]
        : batches,
    ),
    section(view, "To", fitRows(view, reviewers)),
    ruleSection(forecast, view),
    gapSection(forecast.notReviewed, view),
    labelled(view, "Note", forecast.notices),
    hang(view, "", paint(view, "bold", printableLine(forecastHeadline(forecast)))),
  ]);
}
