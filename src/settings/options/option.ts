import { listOf } from "../../base/text/text.ts";

export type Door = "terminal" | "gate" | "pull-request" | "push";

/** How to read a value that arrives as text (a flag, a variable, an action input) or as YAML. */
export type ValueType<T> = Readonly<{
  expected: string;
  /** Undefined when the value is not of this type. */
  read: (raw: unknown) => T | undefined;
  jsonSchema: Readonly<Record<string, unknown>>;
}>;

export type Option<T> = Readonly<{
  type: ValueType<T>;
  default: T;
  doorDefaults?: Readonly<Partial<Record<Door, T>>>;
  description: string;
  /** Where it has an effect; every door if absent. The pull request and push doors make it an action input. */
  doors?: readonly Door[];
  /** The review flag, in commander's notation. */
  flag?: string;
  /** The flag also has a `--no-` form. */
  negatable?: boolean;
  /** Variables that set it, beside its `QUORUM_*` one. */
  variables?: readonly string[];
  /**
   * The least trusted place that may set it; any place if absent.
   * `user`: never a repository's files, as it can name a program or an endpoint. `run`: no settings file at all.
   */
  scope?: "user" | "run";
  /** Its value is never shown. */
  secret?: boolean;
}>;

/** A row of the option table. The type alone decides what the setting holds. */
export const option = <T>(type: ValueType<T>, row: Omit<Option<NoInfer<T>>, "type">): Option<T> => ({ type, ...row });

/** A row for a setting that is undefined until someone gives it. */
export const optional = <T>(
  type: ValueType<T>,
  row: Omit<Option<NoInfer<T>>, "type" | "default">,
): Option<T | undefined> => ({ type, default: undefined, ...row });

const word = (raw: unknown): string => (typeof raw === "object" ? "" : String(raw).trim().toLowerCase());

export const text: ValueType<string> = {
  expected: "text",
  read: (raw) => (typeof raw === "object" ? undefined : String(raw).trim()),
  jsonSchema: { type: "string" },
};

const TRUTH = new Map([
  ...["true", "1", "yes", "on"].map((name) => [name, true] as const),
  ...["false", "0", "no", "off"].map((name) => [name, false] as const),
]);

export const yesOrNo: ValueType<boolean> = {
  expected: "true or false",
  read: (raw) => TRUTH.get(word(raw)),
  jsonSchema: { type: "boolean" },
};

export const wholeNumber = (minimum: number): ValueType<number> => ({
  expected: `a whole number of ${minimum} or more`,
  read: (raw) => (/^\d+$/.test(word(raw)) && Number(raw) >= minimum ? Number(raw) : undefined),
  jsonSchema: { type: "integer", minimum },
});

export const amount = (unit: string, minimum: number, maximum: number): ValueType<number> => ({
  expected: `a number of ${unit} from ${minimum} to ${maximum}`,
  read: (raw) => (word(raw) && Number(raw) >= minimum && Number(raw) <= maximum ? Number(raw) : undefined),
  jsonSchema: { type: "number", minimum, maximum },
});

export const oneOf = <const T extends string>(choices: readonly T[]): ValueType<T> => ({
  expected: listOf(choices, "or"),
  read: (raw) => choices.find((choice) => choice === word(raw)),
  jsonSchema: { enum: choices },
});

export const ONE_A_LINE = /\r?\n/;
/** A comma inside braces belongs to a glob, and one inside parentheses to a pathspec. */
export const COMMAS_OR_LINES = /\r?\n|,(?![^{]*\}|[^(]*\))/;

/** A YAML list or a repeated flag, or one text that `separator` splits. */
export const listType = <T>(item: ValueType<T>, separator: RegExp): ValueType<readonly T[]> => ({
  expected: `a list of ${item.expected}`,
  read: (raw) => {
    const parts: unknown[] = [raw].flat().flatMap((part) => (typeof part === "string" ? part.split(separator) : part));
    const items = parts.filter((part) => text.read(part) !== "").map(item.read);
    return items.every((value) => value !== undefined) ? items : undefined;
  },
  jsonSchema: { anyOf: [{ type: "array", items: item.jsonSchema }, { type: "string" }] },
});
