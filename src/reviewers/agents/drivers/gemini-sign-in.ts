import { join } from "node:path";
import { parseEnv } from "node:util";
import { type Environment, homeFolder, variable } from "../../../base/environment.ts";
import { readTextFile } from "../../../base/files/text-file.ts";
import { isSwitchedOn } from "../clouds.ts";
import { parseOwnSettings } from "../environment.ts";

/** `cloud` is Vertex AI, or any other use of Google Cloud's default credentials. */
type SignIn = "personal" | "cloud" | "other";

/** The variables that choose a way to sign in where the settings do not, in the order in which Gemini CLI asks. */
function chosenByVariables(env: Environment): string | undefined {
  if (isSwitchedOn(env.GOOGLE_GENAI_USE_GCA)) return "oauth-personal";
  if (isSwitchedOn(env.GOOGLE_GENAI_USE_VERTEXAI)) return "vertex-ai";
  if (variable(env, "GEMINI_API_KEY")) return "gemini-api-key";
  return [env.CLOUD_SHELL, env.GEMINI_CLI_USE_COMPUTE_ADC].some(isSwitchedOn) ? "cloud-shell" : undefined;
}

/** How Gemini CLI is set to sign in. */
export async function signInOf(given: Environment): Promise<SignIn> {
  const home = variable(given, "GEMINI_CLI_HOME") ?? homeFolder(given);
  const read = async (path: string | undefined): Promise<string> =>
    (path && (await readTextFile(path).catch(() => undefined))) || "";
  const [dotenv, ...settings] = await Promise.all([
    read(home && join(home, ".gemini", ".env")),
    read(variable(given, "GEMINI_CLI_SYSTEM_SETTINGS_PATH") ?? "/etc/gemini-cli/settings.json"),
    read(home && join(home, ".gemini", "settings.json")),
  ]);
  const env = { ...parseEnv(dotenv), ...given };
  const selected = settings.map((text) => parseOwnSettings(text).security?.auth?.selectedType).find(Boolean);
  const type = String(selected ?? chosenByVariables(env));
  if (/^(vertex-ai|cloud-shell|compute-default-credentials)$/.test(type)) return "cloud";
  // A company's account signs in the same way, but must name a project.
  const project = variable(env, "GOOGLE_CLOUD_PROJECT") ?? variable(env, "GOOGLE_CLOUD_PROJECT_ID");
  return type === "oauth-personal" && !project ? "personal" : "other";
}

export const whyUnusable = async (env: Environment): Promise<string | undefined> =>
  (await signInOf(env)) === "personal"
    ? "It is set to a personal account, which it no longer serves: use `agy`, or choose an API key or Vertex AI in `gemini`."
    : undefined;
