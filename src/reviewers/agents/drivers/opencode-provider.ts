import { join } from "node:path";
import { type Environment, homeFolder, variable } from "../../../base/environment.ts";
import { readTextFile } from "../../../base/files/text-file.ts";
import { type Cloud, cloudVariables } from "../clouds.ts";
import { parseOwnSettings, providerVariables } from "../environment.ts";

/** By a provider's name, or by the AI SDK package that a provider of the user's own names. */
const CLOUDS: readonly Readonly<{ name: RegExp; cloud: Cloud; own?: RegExp }>[] = [
  { name: /^(@ai-sdk\/)?amazon-bedrock/, cloud: "aws" },
  { name: /^azure-cognitive-services$/, cloud: "azure", own: /^AZURE_COGNITIVE_SERVICES_RESOURCE_NAME$/ },
  { name: /^(@ai-sdk\/)?azure$/, cloud: "azure", own: /^AZURE_(RESOURCE_NAME|API_KEY)$/ },
  { name: /^(@ai-sdk\/)?google-vertex/, cloud: "google", own: /^GOOGLE_VERTEX_(PROJECT|LOCATION|API_KEY)$/ },
];

/** The user's settings files, the one that wins first. A project's own are turned off. */
function settingsPaths(env: Environment): string[] {
  const home = homeFolder(env);
  const base = variable(env, "XDG_CONFIG_HOME") ?? (home && join(home, ".config"));
  const filesIn = (folder: string | undefined): string[] =>
    folder ? ["opencode.jsonc", "opencode.json", "config.json"].map((name) => join(folder, name)) : [];
  return [
    ...filesIn(variable(env, "OPENCODE_CONFIG_DIR")),
    ...filesIn(home && join(home, ".opencode")),
    ...[variable(env, "OPENCODE_CONFIG") ?? []].flat(),
    ...filesIn(base && join(base, "opencode")),
  ];
}

const variablesIn = (setting: unknown): string[] => JSON.stringify(setting ?? "").match(/(?<=\{env:)\w+(?=\})/g) ?? [];

/** The variables of this model's provider, or without a model, of the one that opencode's settings choose. */
export async function variablesOfProvider(model: string | undefined, env: Environment): Promise<string[]> {
  const texts = await Promise.all(settingsPaths(env).map((path) => readTextFile(path)));
  const layers = [variable(env, "OPENCODE_CONFIG_CONTENT"), ...texts].map((text) => parseOwnSettings(text ?? ""));
  const chosen = String(model ?? layers.find((layer) => layer.model)?.model ?? "");
  const name = chosen.replace(/\{env:(\w+)\}/g, (_, named) => env[named] ?? "").split("/")[0] ?? "";
  const settings = layers.flatMap((layer) => layer.provider?.[name] ?? []);
  const names = [name, ...settings.flatMap(({ npm }) => npm ?? [])];
  const { cloud, own } = CLOUDS.find((row) => names.some((name) => row.name.test(name))) ?? {};
  return [
    ...providerVariables(name),
    ...variablesIn([chosen, settings]),
    ...settings.flatMap((provider) => provider.env ?? []),
    ...cloudVariables(cloud, env),
    ...Object.keys(env).filter((name) => own?.test(name)),
  ];
}
