/** The log of a CI job. Its text may come from a diff or a model: the CI never reads it as a command. */
export type Log = Readonly<{
  info: (text: string) => void;
  warn: (text: string) => void;
  /** Asks the CI to show this value as `***` from here on. */
  mask: (secret: string) => void;
}>;
