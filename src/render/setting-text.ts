import type { Door } from "../settings/options/option.ts";
import type { NamedOption } from "../settings/options/table.ts";

export const DOOR_NAMES: Readonly<Record<Door, string>> = {
  terminal: "terminal",
  gate: "gate",
  "pull-request": "pull request",
  push: "push",
};

/** A value as it could be typed again. Empty if it is not set. */
export function showValue(option: NamedOption, value: unknown, separator = ", "): string {
  const text = [value ?? []].flat().join(separator);
  return option.secret && text ? "********" : text;
}

/** The defaults that differ by door, as "gate: 1000". */
export const otherDefaults = (option: NamedOption, show: (value: unknown) => string): string[] =>
  Object.entries(option.doorDefaults ?? {}).map(([door, value]) => `${DOOR_NAMES[door as Door]}: ${show(value)}`);
