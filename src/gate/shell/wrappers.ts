import { resolve } from "node:path";
import { type Invocation, UNKNOWN } from "./world.ts";

type Wrapper = Readonly<{ valued?: readonly string[]; operands?: number }>;

/** Programs that only start another one: their options that take a value, and their operands before its name. */
const WRAPPERS = new Map<string, Wrapper>([
  ...["command", "builtin", "exec", "nohup", "noglob", "npx", "bunx", "stdbuf"].map((name) => [name, {}] as const),
  ...["uv run", "poetry run", "pipenv run", "pnpm exec", "bundle exec"].map((name) => [name, {}] as const),
  ["env", { valued: ["-u", "--unset", "-C", "--chdir"] }],
  ["sudo", { valued: ["-u", "--user", "-g", "--group", "-D", "--chdir"] }],
  ["nice", { valued: ["-n", "--adjustment"] }],
  ["time", { valued: ["-f", "--format"] }],
  ["timeout", { valued: ["-s", "--signal", "-k", "--kill-after"], operands: 1 }],
]);

export const programName = (word = ""): string => word.replace(/^.*[\\/]/s, "").replace(/\.exe$/i, "");

export const resolvePath = (cwd: string, path: string): string =>
  path.startsWith(UNKNOWN) ? UNKNOWN : resolve(cwd, path);

/** Takes `name`, `name=value` or, for those that are `valued`, `name value` off the front of the arguments. */
export function takeOption(args: string[], valued: readonly string[]): [name: string, value: string] {
  const [name = "", attached] = (args.shift() ?? "").split(/=(.*)/s);
  return [name, attached ?? (valued.includes(name) ? args.shift() : undefined) ?? ""];
}

/** The program that really starts, behind `env`, `sudo`, `timeout` and their like. */
export function unwrap(call: Invocation): Invocation {
  const first = programName(call.args[0]);
  const name = [`${first} ${call.args[1]}`, first].find((candidate) => WRAPPERS.has(candidate));
  if (!name) return call;
  if (name === "command" && /^-[vV]$/.test(call.args[1] ?? "")) return { ...call, args: ["which"] };

  const { valued = [], operands = 0 } = WRAPPERS.get(name) ?? {};
  const args = call.args.slice(name.split(" ").length);
  const env = { ...call.env };
  let { cwd } = call;
  while (/^(-|\w+=)/.test(args[0] ?? "")) {
    const [option, value] = takeOption(args, valued);
    if (!option.startsWith("-")) env[option] = value;
    if (/^(-[CD]|--chdir)$/.test(option)) cwd = resolvePath(cwd, value);
    if (/^env (-u|--unset)$/.test(`${name} ${option}`)) env[value] = undefined;
  }
  return unwrap({ ...call, args: args.slice(operands), cwd, env });
}
