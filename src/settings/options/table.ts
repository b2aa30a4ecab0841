import { QuorumError } from "../../base/errors.ts";
import { likelyName } from "../../base/text/near-miss.ts";
import { GATE_OPTIONS } from "./gate.ts";
import type { Option } from "./option.ts";
import { PULL_REQUEST_OPTIONS } from "./pull-request.ts";
import { PUSH_OPTIONS } from "./push.ts";
import { REVIEW_OPTIONS } from "./review.ts";

/** The one table behind flags, variables, action inputs, the JSON schema and the reference page. */
const TABLE = { ...REVIEW_OPTIONS, ...GATE_OPTIONS, ...PULL_REQUEST_OPTIONS, ...PUSH_OPTIONS };

export type SettingKey = keyof typeof TABLE;
type Values = { readonly [Key in SettingKey]: (typeof TABLE)[Key]["default"] };

/** What a settings file below the root sets for its folder, which has a trailing slash. */
export type FolderSettings = Readonly<{ folder: string }> & Partial<Pick<Values, "prompt" | "minSeverity" | "failOn">>;

/** `folders` lists outer ones first. */
export type Settings = Values & Readonly<{ folders?: readonly FolderSettings[] }>;

export type NamedOption = Option<unknown> &
  Readonly<{
    key: SettingKey;
    /** As written in settings files and action inputs: `max-diff-lines`. */
    name: string;
    variable: string;
  }>;

export const OPTIONS: readonly NamedOption[] = Object.entries(TABLE).map(([key, row]) => {
  const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return { ...row, key: key as SettingKey, name, variable: `QUORUM_${name.toUpperCase().replaceAll("-", "_")}` };
});

// `maxDiffLines`, `max_diff_lines` and `max-diff-lines` are one name, and so are `lens` and `lenses`.
const bare = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[-_.]/g, "")
    .replace(/^lenses$/, "lens")
    .replace(/s$/, "");

export const findOption = (name: string): NamedOption | undefined =>
  OPTIONS.find((option) => bare(option.name) === bare(name));

const nearestOption = (name: string): string | undefined =>
  likelyName(
    name.replace(/(?<=[a-z])(?=[A-Z])|[_.]/g, "-").toLowerCase(),
    OPTIONS.map((option) => option.name),
  );

/** `place` completes "There is no setting `x`", as in " in .quorum.yml". */
export function requireOption(name: string, place = ""): NamedOption {
  const option = findOption(name);
  if (option) return option;
  const meant = nearestOption(name);
  const nextStep = meant ? `Did you mean \`${meant}\`?` : "docs/settings.md lists them all.";
  throw new QuorumError(`There is no setting \`${name}\`${place}.`, nextStep);
}

/** The typed value, or undefined when it is empty, which means not given. */
export function readValue(option: NamedOption, raw: unknown, place: string): unknown {
  if (raw === undefined || raw === null || (typeof raw === "string" && raw.trim() === "")) return undefined;
  const value = option.type.read(raw);
  if (value !== undefined) return value;
  const shown = option.secret ? "that value" : JSON.stringify(raw);
  throw new QuorumError(`\`${option.name}\` cannot be ${shown} (${place}).`, `Set it to ${option.type.expected}.`);
}
