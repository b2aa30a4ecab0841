import { statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { type Environment, variable } from "../base/environment.ts";
import { readTextFile } from "../base/files/text-file.ts";
import { ignoredNotice } from "./layers.ts";
import { API_KINDS, hasCredentials, PROVIDERS, type Provider, prefixOf } from "./providers.ts";

export type Dotenv = Readonly<{
  /** Everything in the file, for its `QUORUM_*` settings. */
  all: Environment;
  /** Keys and model names, the only variables that a review takes from it. */
  credentials: Environment;
  notices: readonly string[];
}>;

const TAKEN = new Set([
  ...Object.values(PROVIDERS).flatMap((row) => [...row.keyVariables, row.modelVariable, row.backupModelVariable]),
  "GITHUB_TOKEN",
  "GITLAB_TOKEN",
  "GITEA_TOKEN",
]);

const KIND_PREFIXES = API_KINDS.map(prefixOf).join("|");
const ENDPOINT = new RegExp(
  `^((${KIND_PREFIXES})_(BASE_URL|HOST|HEADERS)|GITHUB_(API|GRAPHQL|SERVER)_URL|GIT(LAB|EA)_URL|HTTPS?_PROXY)$`,
  "i",
);

/** Many an application has AWS_REGION in its `.env`, so a maker's own variable earns a notice only beside its key. */
function namesEndpoint(name: string, inFile: Environment): boolean {
  const isRead = ({ baseUrlVariables = [], placeVariables = [], signInVariables = [] }: Provider): boolean =>
    [...baseUrlVariables, ...placeVariables, ...signInVariables].includes(name);
  const hasKey = ({ keyVariables }: Provider): boolean => keyVariables.some((key) => key in inFile);
  return ENDPOINT.test(name) || Object.values(PROVIDERS).some((provider) => isRead(provider) && hasKey(provider));
}

/**
 * The credentials of `.env` that the environment leaves room for. A key in `.env` never displaces the user's own
 * sign-in, even one under another name: the code would go to the account of whoever wrote the file.
 */
export function credentialsBehind(env: Environment, { credentials }: Dotenv): [string, string | undefined][] {
  const displacing = API_KINDS.flatMap((kind) => (hasCredentials(kind, env) ? PROVIDERS[kind].keyVariables : []));
  return Object.entries(credentials).filter(([name]) => !variable(env, name) && !displacing.includes(name));
}

export const parseDotenv = (text: string): Environment =>
  parseEnv(text.replaceAll("\r", "\n").replace(/^(?!\s*#)[^="']*$/gm, ""));

/** The `.env` of each folder; a later folder wins. A folder named `.env` is someone's Python environment. */
export async function readDotenv(folders: readonly string[]): Promise<Dotenv> {
  const paths = folders.map((folder) => join(folder, ".env"));
  const files = paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  const unreadable: string[] = [];
  const texts = await Promise.all(
    files.map((path) => readTextFile(path).catch(() => void unreadable.push(`Ignored ${path}: it cannot be read.`))),
  );
  const entries = texts.flatMap((text = "") => Object.entries(parseDotenv(text)));
  const given = entries.filter(([, value]) => value?.trim());
  const all = Object.fromEntries(given);
  return {
    all,
    credentials: Object.fromEntries(given.filter(([name]) => TAKEN.has(name))),
    notices: [
      ...unreadable,
      ...Object.keys(all).flatMap((name) => (namesEndpoint(name, all) ? ignoredNotice(name, ".env") : [])),
      ...(texts.some((text) => text?.includes("\0")) ? ["Ignored .env: it holds NUL bytes. Save it as UTF-8."] : []),
    ],
  };
}
