/** The outermost part of a settings file that `setup` had to add, and so the most that `teardown` takes away. */
export const ADDED = ["file", "root", "hooks", "event", "entry"] as const;
export type Added = (typeof ADDED)[number];

/** What `setup` notes in the command of an installed hook, as in `--setup=v1:600s:hooks`. */
export type Stamp = Readonly<{ timeoutSeconds: number; added: Added }>;

export const writeStamp = ({ timeoutSeconds, added }: Stamp): string => `--setup=v1:${timeoutSeconds}s:${added}`;

export function readStamp(command: string): Stamp | undefined {
  const [, seconds, name] = /--setup=v1:(\d+)s:(\w+)/.exec(command) ?? [];
  const added = ADDED.find((part) => part === name);
  return added && { timeoutSeconds: Number(seconds), added };
}
