import { openRepository } from "../change/repository.ts";
import { unique } from "../collections.ts";
import { QuorumError } from "../errors.ts";
import { otherDefaults, showValue } from "../report/setting-text.ts";
import { columns } from "../report/terminal/layout.ts";
import { readLegacyGateLayer } from "../settings/legacy-gate-file.ts";
import { type Configuration, loadSettings } from "../settings/load-settings.ts";
import { type NamedOption, OPTIONS, requireOption } from "../settings/options.ts";
import { collapseSpaces, shorten } from "../text.ts";
import { tellLine, writeLines } from "./lines.ts";

/** Most values fit the column. A longer one pushes on its own row alone, up to a limit. */
const [VALUE_COLUMN, LONGEST_VALUE] = [10, 200];

const rowOf = (name: string, value: string, from: string): string[] => [name, `${value.padEnd(VALUE_COLUMN)}  ${from}`];

type Resolved = Readonly<{ value: unknown; source: string | undefined; isGateOnly?: boolean }>;
type Lookup = Readonly<{ resolve: (option: NamedOption) => Resolved; notices: readonly string[] }>;

/** Settings as the terminal sees them, inside a repository or not. */
export async function loadSettingsHere(given: object = {}): Promise<Configuration> {
  const [cwd, env] = [process.cwd(), process.env];
  const repo = await openRepository(cwd, env).catch((error) => {
    if (error instanceof QuorumError) return undefined;
    throw error;
  });
  return loadSettings({ door: "terminal", cwd, env, repo, given });
}

/** Below the terminal's settings lies claude-code-reviewer's file, which only the gate reads. */
export async function lookUpSettings(): Promise<Lookup> {
  const [config, legacy] = await Promise.all([loadSettingsHere(), readLegacyGateLayer(process.env)]);
  const resolve = ({ key }: NamedOption): Resolved => {
    const source = config.origins.get(key)?.source;
    return !source && legacy?.values.has(key)
      ? { value: legacy.values.get(key), source: legacy.source, isGateOnly: true }
      : { value: config.settings[key], source };
  };
  const wishes = config.repositoryReviewers.join(", ");
  const narrowing =
    wishes && `This repository asks for ${wishes}. That can narrow your choice of reviewers, never add to it.`;
  return { resolve, notices: unique([...config.notices, ...(legacy?.notices ?? []), narrowing]).filter(Boolean) };
}

/** What someone set comes first. What only a flag or an action input can set is left out until it is set. */
export async function showSettings(): Promise<void> {
  const { resolve, notices } = await lookUpSettings();
  const given = OPTIONS.filter((option) => resolve(option).source);
  const rest = OPTIONS.filter((option) => !given.includes(option) && option.scope !== "run");
  const rows = [...given, ...rest].map((option) => {
    const { value, source, isGateOnly } = resolve(option);
    const others = otherDefaults(option, (other) => showValue(option, other));
    const usual = others.length > 0 ? `default (${others.join(", ")})` : "default";
    const shown = shorten(collapseSpaces(showValue(option, value)), LONGEST_VALUE) || "-";
    return rowOf(option.name, shown, (source ?? usual) + (isGateOnly ? " (at the gate only)" : ""));
  });
  await writeLines(columns([rowOf("Setting", "Value", "From"), ...rows]));
  for (const notice of notices) tellLine(`Note: ${notice}`);
}

/** The bare value, for scripts. A list has one item a line. */
export async function printSetting(name: string): Promise<void> {
  const option = requireOption(name);
  const { value, source, isGateOnly } = (await lookUpSettings()).resolve(option);
  await writeLines(showValue(option, value, "\n").split("\n"));
  if (isGateOnly) tellLine(`Note: This comes from ${source}, and holds at the gate only.`);
}
