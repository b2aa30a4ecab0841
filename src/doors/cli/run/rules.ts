import { oneLine } from "../../../base/text/text.ts";
import { listRules, type RuleList } from "../../../flows/local/list-rules.ts";
import { openRepository } from "../../../git/repository.ts";
import { printableJson, printableLine, withoutLogCommands } from "../../../render/log-text.ts";
import { columns, hang, joinBlocks, section } from "../../../render/terminal/layout.ts";
import { type Screen, screenOf } from "../../../render/terminal/screen.ts";
import { loadSettingsHere } from "../config/view.ts";
import { tellLine } from "../terminal/lines.ts";
import { writeResult } from "../terminal/output.ts";

export async function showRules(paths: readonly string[], format: string): Promise<void> {
  const config = await loadSettingsHere();
  const list = await listRules(config.repo ?? (await openRepository(config.cwd, config.env)), config, paths);
  for (const notice of config.notices) tellLine(`Note: ${notice}`);
  if (format === "json") return writeResult(printableJson(list));
  const none = paths.length > 0 ? "No rule covers that." : "No rule is in use. Write one in .quorum/rules/NAME.md.";
  return writeResult(withoutLogCommands(render(list, none, screenOf(process.stdout, config.env))));
}

function render({ rules, unused, folders }: RuleList, none: string, screen: Screen): string {
  const table = (rows: readonly (readonly string[])[]): string[] =>
    columns(rows.map((row) => row.map(printableLine))).map((line) => `  ${line}`);
  const writtenFor = (reader: string): string[][] =>
    rules
      .filter((rule) => rule.reader === reader)
      .map(({ file, scope, severity }) => [file, oneLine(scope, 200) + (severity ? ` (${severity})` : "")]);
  const settings = folders.flatMap(({ folder, failOn, minSeverity, prompt }) =>
    Object.entries({ "fail-on": failOn, "min-severity": minSeverity, prompt }).flatMap(([name, value]) =>
      value ? [[folder, `${name}: ${oneLine(value, 80)}`]] : [],
    ),
  );
  return joinBlocks([
    rules.length > 0 ? [] : [none],
    section(screen, "Rules", table(writtenFor("review"))),
    section(screen, "Notes for agents", table(writtenFor("agent"))),
    section(screen, "Settings of folders", table(settings)),
    section(
      screen,
      "Not used",
      unused.flatMap(({ file, reason }) => hang(screen, "  - ", printableLine(`${file}: ${reason}`))),
    ),
  ]);
}
