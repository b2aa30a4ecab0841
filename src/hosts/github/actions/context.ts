import { type Environment, variable } from "../../../base/environment.ts";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { readTextFile } from "../../../base/text-file.ts";
import { type NamedOption, OPTIONS } from "../../../settings/options/table.ts";
import { tokenOf } from "../client.ts";

/** What the runner hands to one step. */
export type ActionContext = Readonly<{
  /** Without the `INPUT_*` variables, so that no program that Quorum starts inherits a credential from them. */
  env: Environment;
  /** The checkout. */
  cwd: string;
  eventName: string;
  /** The event's payload, as GitHub wrote it. */
  event: Readonly<Record<string, unknown>>;
  /** The inputs that were given, by name: the `given` of `loadSettings`. */
  inputs: Readonly<Record<string, string>>;
  /** Needed before the settings can be read, as they may have to be fetched. */
  token: string | undefined;
}>;

export const INPUTS: readonly NamedOption[] = OPTIONS.filter(
  ({ doors }) => !doors || doors.includes("pull-request") || doors.includes("push"),
);

export async function readActionContext(env: Environment, cwd: string): Promise<ActionContext> {
  const inputs = Object.fromEntries(
    INPUTS.flatMap(({ name }) => {
      const value = variable(env, `INPUT_${name.toUpperCase()}`);
      return value ? [[name, value]] : [];
    }),
  );
  return {
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith("INPUT_"))),
    cwd,
    eventName: variable(env, "GITHUB_EVENT_NAME") ?? "",
    event: await readEvent(env),
    inputs,
    token: inputs["github-token"] ?? tokenOf(env),
  };
}

async function readEvent(env: Environment): Promise<Record<string, unknown>> {
  const path = variable(env, "GITHUB_EVENT_PATH");
  const text = path && (await readTextFile(path));
  try {
    return { ...JSON.parse(text || "{}") };
  } catch (error) {
    throw new QuorumError(`The event in ${path} is not JSON: ${messageOf(error)}.`, "Check GITHUB_EVENT_PATH.");
  }
}
