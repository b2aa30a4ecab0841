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
export declare const option: <T>(type: ValueType<T>, row: Omit<Option<NoInfer<T>>, "type">) => Option<T>;
/** A row for a setting that is undefined until someone gives it. */
export declare const optional: <T>(type: ValueType<T>, row: Omit<Option<NoInfer<T>>, "type" | "default">) => Option<T | undefined>;
export declare const text: ValueType<string>;
export declare const yesOrNo: ValueType<boolean>;
export declare const wholeNumber: (minimum: number) => ValueType<number>;
export declare const amount: (unit: string, minimum: number, maximum: number) => ValueType<number>;
export declare const oneOf: <const T extends string>(choices: readonly T[]) => ValueType<T>;
export declare const ONE_A_LINE: RegExp;
/** A comma inside braces belongs to a glob, and one inside parentheses to a pathspec. */
export declare const COMMAS_OR_LINES: RegExp;
/** A YAML list or a repeated flag, or one text that `separator` splits. */
export declare const listType: <T>(item: ValueType<T>, separator: RegExp) => ValueType<readonly T[]>;
