import { type Command, Option } from "commander";
import { OPTIONS, type SettingKey } from "../../../settings/options/table.ts";

const FLAGGED = OPTIONS.flatMap((option) => (option.flag ? [{ ...option, flag: option.flag }] : []));

const plain = (markdown: string): string => markdown.replaceAll("`", "");

/** Adds the flags of these settings, or of all. */
export function addSettingFlags(command: Command, keys?: readonly SettingKey[]): Command {
  for (const row of FLAGGED.filter(({ key }) => keys?.includes(key) ?? true)) {
    const isList = Array.isArray(row.default);
    const hints = [
      row.type.jsonSchema.enum ? row.type.expected : "",
      isList ? "repeatable" : "",
      ["string", "number"].includes(typeof row.default) ? `default: ${row.default}` : "",
    ].filter(Boolean);
    const help = row.flag.startsWith("--no-")
      ? `Turns off ${row.description.replace(/^./, (first) => first.toLowerCase())}`
      : row.description;
    // As commander words its own: no capital, and no full stop.
    const text = plain(help)
      .replace(/^[A-Z](?=[a-z ])/, (first) => first.toLowerCase())
      .replace(/\.$/, "");
    const option = new Option(row.flag, hints.length ? `${text} (${plain(hints.join("; "))})` : text);
    if (isList) option.argParser((value, earlier: string[] = []) => [...earlier, value]);
    command.addOption(option);
    if (row.negatable) command.addOption(new Option(row.flag.replace("--", "--no-"), `set ${row.name} to false`));
  }
  return command;
}

/** The settings that were given as flags. Commander's own default for a `--no-` flag must not hide other sources. */
export function givenSettings(command: Command): Record<string, unknown> {
  const entries = FLAGGED.map(({ key, flag }) => [key, new Option(flag).attributeName()] as const)
    .filter(([, attribute]) => command.getOptionValueSource(attribute) === "cli")
    .map(([key, attribute]) => [key, command.getOptionValue(attribute)]);
  return Object.fromEntries(entries);
}
