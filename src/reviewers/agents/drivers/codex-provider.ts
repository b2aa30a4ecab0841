import { parse } from "smol-toml";
import type { Environment } from "../../../base/environment.ts";
import { quietly } from "../../../base/errors.ts";
import { readTextFile } from "../../../base/files/text-file.ts";
import { type Cloud, cloudVariables } from "../clouds.ts";
import { readOwnFile } from "../environment.ts";
import type { Printed } from "./driver.ts";

/** The texts of Codex's settings: an administrator's, the user's, and the defaults of the system. The first wins. */
export async function readConfigs(env: Environment): Promise<string[]> {
  const readSystemFile = async (name: string): Promise<string> =>
    (await readTextFile(`/etc/codex/${name}`).catch(() => undefined)) ?? "";
  return Promise.all([
    readSystemFile("managed_config.toml"),
    readOwnFile(env, "CODEX_HOME", ".codex", "config.toml"),
    readSystemFile("config.toml"),
  ]);
}

/** Codex reports a broken file itself, in better words than ours. */
const parseConfig = (text: string): Printed => quietly(() => parse(text)) ?? {};

function cloudOf(name: string, provider: Printed): Cloud | undefined {
  if (name.startsWith("amazon-bedrock") || provider.aws) return "aws";
  // A command that prints the token needs its own sign-in.
  const command = [provider.auth?.command, provider.auth?.args].flat().join(" ");
  if (/\baz\b/.test(command)) return "azure";
  if (/\bgcloud\b/.test(command)) return "google";
  return /\baws\b/.test(command) ? "aws" : undefined;
}

/** The variables of the provider that Codex is set to use, and of no other that its settings describe. */
export function variablesOfProvider(texts: readonly string[], env: Environment): string[] {
  const configs = texts.map(parseConfig);
  const first = (read: (config: Printed) => Printed): Printed => configs.map(read).find(Boolean);
  const profile = first((config) => config.profile);
  const name =
    first((config) => config.profiles?.[profile]?.model_provider) ?? first((config) => config.model_provider);
  const provider = first((config) => config.model_providers?.[name]) ?? {};
  return [
    ...[provider.env_key ?? [], Object.values<string>(provider.env_http_headers ?? {})].flat(),
    ...cloudVariables(cloudOf(String(name), provider), env),
  ];
}
