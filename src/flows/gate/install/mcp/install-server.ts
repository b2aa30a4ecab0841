import { rmdir } from "node:fs/promises";
import { dirname } from "node:path";
import { sha256 } from "../../../../base/hash.ts";
import { editFile } from "../hook-file.ts";
import { type AgentTarget, locateSkill } from "../locate.ts";
import { writeStamp } from "../stamp.ts";
import { CLIENTS } from "./clients.ts";
import { addedFor, readServer, withoutServer, withServer } from "./server-entry.ts";
import SKILL from "./skill.md";

/** The last line of a skill names its hash, which tells any version's own text from one that the user has edited. */
const signed = (body: string): string => `${body}\n<!-- quorum setup v1 ${sha256(body).slice(0, 12)} -->\n`;

function isOurSkill(text: string): boolean {
  const unix = text.replaceAll("\r\n", "\n");
  return unix === signed(unix.replace(/\n<!-- quorum setup .*\n$/, ""));
}

/** `argv` starts Quorum. */
export async function installServer(
  target: AgentTarget,
  path: string,
  [command, ...args]: readonly string[],
): Promise<{ changed: boolean; notes: string[] }> {
  const { timeoutSeconds, fields } = CLIENTS[target.name];
  const notes: string[] = [];
  const register = (text: string | undefined): string | undefined => {
    const found = readServer(text, path);
    if (found && !addedFor(found)) notes.push("`setup` did not write that entry, and has left it as it is.");
    return withServer(text, path, (added, present) => ({
      ...present,
      command,
      args: [...args, "mcp", writeStamp({ timeoutSeconds, added })],
      ...fields(target.env, present),
    }));
  };
  // The agent may come to keep its account in the user's file.
  const isServerNew = await editFile(path, register, target.project ? undefined : 0o600);
  const skill = await locateSkill(target);
  const isSkillNew = await editFile(skill, (text) => {
    const isOurs = text === undefined || isOurSkill(text);
    notes.push(
      isOurs
        ? `The skill that tells the agent when to use the MCP server is in ${skill}.`
        : `Kept your own skill in ${skill}.`,
    );
    return isOurs ? signed(SKILL) : text;
  });
  return { changed: isServerNew || isSkillNew, notes };
}

export async function uninstallServer(target: AgentTarget, path: string): Promise<boolean> {
  const hadServer = await editFile(path, (text) => withoutServer(text, path));
  const skill = await locateSkill(target);
  const hadSkill = await editFile(skill, (text) => (text && isOurSkill(text) ? undefined : text));
  // A folder that holds anything else stays.
  if (hadSkill) for (const folder of [dirname(skill), dirname(dirname(skill))]) await rmdir(folder).catch(() => {});
  return hadServer || hadSkill;
}
