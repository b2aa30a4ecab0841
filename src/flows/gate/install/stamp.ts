/**
 * The outermost part of a settings file that `setup` had to add, and so the most that `teardown` takes away. For an
 * MCP server, `hooks` stands for the map of servers.
 */
export const ADDED = ["file", "root", "hooks", "event", "entry"] as const;
export type Added = (typeof ADDED)[number];

/** What `setup` notes in the command that it installs, as in `--setup=v1:600s:hooks`. */
export type Stamp = Readonly<{ timeoutSeconds: number; added: Added; addedVersion?: boolean | undefined }>;

export const writeStamp = ({ timeoutSeconds, added, addedVersion }: Stamp): string =>
  `--setup=v1:${timeoutSeconds}s:${added}${addedVersion ? ":version" : ""}`;

export function readStamp(command: string): Stamp | undefined {
  const [, seconds, name, version] = /--setup=v1:(\d+)s:(\w+)(:version)?/.exec(command) ?? [];
  const added = ADDED.find((part) => part === name);
  return added && { timeoutSeconds: Number(seconds), added, addedVersion: version !== undefined };
}

/**
 * Several installs may share a file. Each notes what any of them added around them all, so that whichever is removed
 * last takes it away. `shared` lists the parts that these commands have in common.
 */
export const inheritAdded = (own: Added, commands: readonly string[], shared: readonly Added[]): Added =>
  ADDED.find(
    (part) => part === own || (shared.includes(part) && commands.some((other) => readStamp(other)?.added === part)),
  ) ?? own;

export const stampsIn = (text = ""): string[] => text.match(/--setup=v1:[\w:]+/g) ?? [];
