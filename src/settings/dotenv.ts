import { statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import type { Environment } from "../environment.ts";
import { ignoredNotice } from "./layers.ts";
import { readTextFile } from "./settings-file.ts";

export type Dotenv = Readonly<{
  /** Everything in the file, for its `QUORUM_*` settings. */
  all: Environment;
  /** Keys and model names, the only variables that a review takes from it. */
  credentials: Environment;
  notices: readonly string[];
}>;

const VENDORS = "ANTHROPIC|OPENAI|OPENAI_COMPATIBLE|GEMINI|VERTEX|VERTEX_GEMINI|XAI|OPENROUTER|OLLAMA";
const TAKEN = new RegExp(`^((${VENDORS})_API_KEY|GEMINI_(PRIMARY|BACKUP)_MODEL|GITHUB_TOKEN)$`);
const ENDPOINT = new RegExp(`^((${VENDORS})_(BASE_URL|HOST)|GITHUB_(API|GRAPHQL|SERVER)_URL|HTTPS?_PROXY)$`, "i");

/** The `.env` of each folder; a later folder wins. A folder named `.env` is someone's Python environment. */
export async function readDotenv(folders: readonly string[]): Promise<Dotenv> {
  const paths = folders.map((folder) => join(folder, ".env"));
  const files = paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  const unreadable: string[] = [];
  const texts = await Promise.all(
    files.map((path) => readTextFile(path).catch(() => void unreadable.push(`Ignored ${path}: it cannot be read.`))),
  );
  const entries = texts.flatMap((text = "") =>
    Object.entries(parseEnv(text.replaceAll("\r", "\n").replace(/^(?!\s*#)[^="']*$/gm, ""))),
  );
  const given = entries.filter(([, value]) => value?.trim());
  return {
    all: Object.fromEntries(given),
    credentials: Object.fromEntries(given.filter(([name]) => TAKEN.test(name))),
    notices: [
      ...unreadable,
      ...given.filter(([name]) => ENDPOINT.test(name)).map(([name]) => ignoredNotice(name, ".env")),
      ...(texts.some((text) => text?.includes("\0")) ? ["Ignored .env: it holds NUL bytes. Save it as UTF-8."] : []),
    ],
  };
}
