import { join } from "node:path";
import { parse } from "jsonc-parser";
import { type Environment, homeFolder, variable } from "../../base/environment.ts";
import { readTextFile } from "../../base/files/text-file.ts";
import type { Printed } from "./drivers/driver.ts";

const BASICS = [
  /^(PATH|HOME|USER|LOGNAME|SHELL|TZ|LANG|LANGUAGE|LC_\w+|XDG_\w+_(HOME|DIRS?)|DO_NOT_TRACK)$/,
  /^((HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i,
  // The way to the system's keyring, where an agent may keep its sign-in.
  /^DBUS_SESSION_BUS_ADDRESS$/,
  // Version managers, whose shims start the agent.
  /^(VOLTA_HOME|ASDF_(DATA_)?DIR|MISE_(DATA|CONFIG)_DIR)$/,
  /^(Path|PathExt|System(Root|Drive)|WinDir|ComSpec|User(Profile|Name)|Home(Drive|Path)|(Local)?AppData|Program(Data|Files.*))$/i,
];

/** An allow-list, so that no agent sees another's credential, the GitHub token or `GIT_DIR`. */
export function environmentOf(env: Environment, isOwn: (name: string) => boolean): Environment {
  const kept = Object.entries(env).filter(([name]) => isOwn(name) || BASICS.some((basic) => basic.test(name)));
  return { ...Object.fromEntries(kept), NO_COLOR: "1" };
}

/** Agents leave error reports that hold the prompt in their temporary folder, so they get one that is removed. */
export const temporaryFolder = (path: string): Environment => ({ TMPDIR: path, TEMP: path, TMP: path });

/** For an agent of many vendors: the key and endpoint of the one that is in use. */
export function providerVariables(provider: string | undefined): string[] {
  if (!provider) return [];
  const name = provider.toUpperCase().replace(/\W/g, "_");
  const keys = name === "GOOGLE" ? ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"] : [];
  return [`${name}_API_KEY`, `${name}_BASE_URL`, ...keys];
}

/** The text of a file in the agent's home, which `homeVariable` moves. Empty if there is none. */
export async function readOwnFile(
  env: Environment,
  homeVariable: string,
  usualHome: string,
  name: string,
): Promise<string> {
  const home = homeFolder(env);
  const folder = variable(env, homeVariable) ?? (home && join(home, usualHome));
  return (folder && (await readTextFile(join(folder, name)))) ?? "";
}

export const parseOwnSettings = (text: string): Printed => parse(text) ?? {};
