import { join } from "node:path";
import type { Environment } from "../../base/environment.ts";
import { homeFolder } from "../../base/environment.ts";
import { messageOf, QuorumError } from "../../base/errors.ts";
import { readTextFile, refuseWideText } from "../../base/files/text-file.ts";
import { type Layer, layerOf } from "../layers.ts";

const KEYS = /^(adapter|maxReviews|maxDiffLines|onError|timeout|prompt|exclude|(codex|gemini)(\.\w+)?)$/i;

/** The settings of claude-code-reviewer, which the gate reads below Quorum's own. */
export async function readClaudeCodeReviewerFile(env: Environment): Promise<Layer | undefined> {
  const home = homeFolder(env);
  if (!home) return undefined;
  const path = join(home, ".claude-code-reviewer.json");
  const text = await readTextFile(path);
  if (!text?.trim()) return undefined;

  // The file belongs to another tool, which let any key pass.
  const entries = Object.entries(parseObject(text, path));
  const layer = layerOf(Object.fromEntries(entries.filter(([key]) => KEYS.test(key))), path, "user");
  const unknown = entries.filter(([key]) => !KEYS.test(key));
  return { ...layer, notices: unknown.map(([key]) => `Ignored \`${key}\` in ${path}: there is no such setting.`) };
}

function parseObject(text: string, path: string): object {
  refuseWideText(text, path);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new QuorumError(`${path} is not valid JSON: ${messageOf(error)}.`, "Mend it, or remove it.");
  }
  if (value?.constructor === Object) return value;
  throw new QuorumError(`${path} does not hold settings.`, 'Write them as one object, such as {"maxReviews": 2}.');
}
