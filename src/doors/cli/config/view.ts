import { unique } from "../../../base/collections.ts";
import { QuorumError } from "../../../base/errors.ts";
import { collapseSpaces, shorten } from "../../../base/text/text.ts";
import { openRepository } from "../../../git/repository.ts";
import { otherDefaults, showValue } from "../../../render/setting-text.ts";
import { columns } from "../../../render/terminal/layout.ts";
import { exclusionsOf } from "../../../settings/exclusions.ts";
import { type Configuration, loadSettings } from "../../../settings/load-settings.ts";
import { withLocalExclusions } from "../../../settings/local-exclusions.ts";
import { type NamedOption, OPTIONS, requireOption } from "../../../settings/options/table.ts";
import { readClaudeCodeReviewerFile } from "../../../settings/replaced-tools/claude-code-reviewer-file.ts";
import { tellLine, writeLines } from "../terminal/lines.ts";

/** Most values fit the column. A longer one pushes on its own row alone, up to a limit. */
const [VALUE_COLUMN, LONGEST_VALUE] = [10, 200];

const rowOf = (name: string, value: string, from: string): string[] => [name, `${value.padEnd(VALUE_COLUMN)}  ${from}`];

type Resolved = Readonly<{ value: unknown; source: string; isGateOnly?: boolean; isNew?: boolean }>;
/** `resolve` gives the values that hold: none for a default, and several for a setting that adds up. */
type Lookup = Readonly<{ resolve: (option: NamedOption) => Resolved[]; notices: readonly string[] }>;

/** Settings as the terminal sees them, inside a repository or not. */
export async function loadSettingsHere(given: object = {}): Promise<Configuration> {
  const [cwd, env] = [process.cwd(), process.env];
  const repo = await openRepository(cwd, env).catch((error) => {
    if (error instanceof QuorumError) return undefined;
    throw error;
  });
  const config = await loadSettings({ door: "terminal", cwd, env, repo, given });
  return repo ? withLocalExclusions(config, repo, { settled: ["HEAD"] }) : config;
}

/** Below the terminal's settings lies claude-code-reviewer's file, which only the gate reads. */
export async function lookUpSettings(): Promise<Lookup> {
  const [config, legacy] = await Promise.all([loadSettingsHere(), readClaudeCodeReviewerFile(process.env)]);
  const exclusions = [...config.exclusions, ...(legacy ? exclusionsOf(legacy) : [])];
  const resolve = ({ key }: NamedOption): Resolved[] => {
    if (key === "exclude" || key === "excludePaths") {
      return exclusions
        .filter((list) => list.key === key)
        .map(({ patterns, source, isNew }) => ({
          value: patterns,
          source,
          isNew,
          isGateOnly: source === legacy?.source,
        }));
    }
    const atGate = legacy?.values.has(key)
      ? [{ value: legacy.values.get(key), source: legacy.source, isGateOnly: true }]
      : [];
    if (key === "prompt") return [...config.prompts.map(({ source, text }) => ({ value: text, source })), ...atGate];
    const source = config.origins.get(key)?.source;
    return source ? [{ value: config.settings[key], source }] : atGate;
  };
  const wishes = config.repositoryReviewers.join(", ");
  const narrowing =
    wishes && `This repository asks for ${wishes}. That can narrow your choice of reviewers, never add to it.`;
  return { resolve, notices: unique([...config.notices, ...(legacy?.notices ?? []), narrowing]).filter(Boolean) };
}

/** What someone set comes first. What only a flag or an action input can set is left out until it is set. */
export async function showSettings(): Promise<void> {
  const { resolve, notices } = await lookUpSettings();
  const given = OPTIONS.filter((option) => resolve(option).length > 0);
  const rest = OPTIONS.filter((option) => !given.includes(option) && option.scope !== "run");
  const rows = [...given, ...rest].flatMap((option) => {
    const others = otherDefaults(option, (other) => showValue(option, other));
    const usual = others.length > 0 ? `default (${others.join(", ")})` : "default";
    const parts = given.includes(option) ? resolve(option) : [{ value: option.default, source: usual }];
    return parts.map(({ value, source, isGateOnly, isNew }: Resolved) => {
      const shown = shorten(collapseSpaces(showValue(option, value)), LONGEST_VALUE) || "-";
      const limit =
        (isGateOnly && " (at the gate only)") || (isNew && " (not committed here: its files count as unread)");
      return rowOf(option.name, shown, source + (limit || ""));
    });
  });
  await writeLines(columns([rowOf("Setting", "Value", "From"), ...rows]));
  for (const notice of notices) tellLine(`Note: ${notice}`);
}

/** The bare value, for scripts. A list has one item a line. */
export async function printSetting(name: string): Promise<void> {
  const option = requireOption(name);
  const parts = (await lookUpSettings()).resolve(option);
  const values = parts.length > 0 ? parts.flatMap(({ value }) => value) : option.default;
  await writeLines(showValue(option, values, "\n").split("\n"));
  for (const { source, isGateOnly } of parts) {
    if (isGateOnly)
      tellLine(
        `Note: ${parts.length > 1 ? "The last part" : "This"} comes from ${source}, and holds at the gate only.`,
      );
  }
}
