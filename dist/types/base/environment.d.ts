/** Variables are handed down from the door, so that no stage reads `process.env` by itself. */
export type Environment = Readonly<Record<string, string | undefined>>;
/** A variable's value without stray white space. Empty means not given. */
export declare const variable: (env: Environment, name: string) => string | undefined;
export declare const homeFolder: (env: Environment) => string | undefined;
