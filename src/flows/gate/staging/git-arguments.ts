import type { Invocation } from "../shell/shell-state.ts";
import { isKnown } from "../shell/shell-state.ts";
import { resolvePath, takeOption } from "../shell/wrappers.ts";

/** A call of git, with the options before its subcommand worked in. */
export type GitCall = Invocation &
  Readonly<{
    /** The subcommand; `args` are what follows it. */
    name: string;
    /** From `-c`, by key in lower case. */
    settings: Readonly<Record<string, string>>;
    /** A global option whose effect we do not play. */
    strange?: string | undefined;
  }>;

const AS_VARIABLES: Readonly<Record<string, string>> = { "--git-dir": "GIT_DIR", "--work-tree": "GIT_WORK_TREE" };
const VALUED = ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source"];
const WITHOUT_EFFECT = /^(-[pP]|--(paginate|no-pager|no-optional-locks|no-advice|no-replace-objects))$/;

export function readGitCall(call: Invocation): GitCall {
  const args = call.args.slice(1);
  const env = { ...call.env };
  const settings: Record<string, string> = {};
  let { cwd } = call;
  let strange: string | undefined;
  while (args[0]?.startsWith("-")) {
    const [option, value] = takeOption(args, VALUED);
    if (/^(-[hv]|--help|--version)$/.test(option)) return { ...call, name: "help", args, settings };
    const [key = "", setting = "true"] = value.split(/=(.*)/s);
    const variable = AS_VARIABLES[option];
    if (option === "-C") cwd = resolvePath(cwd, value);
    else if (option === "-c") settings[key.toLowerCase()] = setting;
    else if (variable) env[variable] = value;
    else if (!WITHOUT_EFFECT.test(option)) strange = option;
  }
  return { input: call.input, cwd, env, settings, strange, name: args[0] ?? "help", args: args.slice(1) };
}

export type GitArguments = Readonly<{
  /** By long name, in order. `--no-x` is among them as `no-x`. */
  options: readonly (readonly [name: string, value?: string])[];
  operands: readonly string[];
  /** How many operands came before `--`, if there was one. */
  dashesAt: number | undefined;
  /** False if an option is not among those given, or an operand is not known. */
  isUnderstood: boolean;
}>;

type OptionSpec = Readonly<{ short: string | undefined; long: string; value: string | undefined }>;

/** Reads arguments as git does. In `known`, `m,message=` takes a value, and `S,gpg-sign?` only an attached one. */
export function readGitArguments(given: readonly string[], known: string): GitArguments {
  const specs = [...known.matchAll(/(?:(\w),)?([\w-]+)([=?])?/g)].map(([, short, long = "", value]) => ({
    short,
    long,
    value,
  }));
  const args = [...given];
  const options: ([string, string?] | undefined)[] = [];
  const operands: string[] = [];
  let dashesAt: number | undefined;
  for (let arg = args.shift(); arg !== undefined; arg = args.shift()) {
    if (dashesAt !== undefined || !/^-./s.test(arg)) operands.push(arg);
    else if (arg === "--") dashesAt = operands.length;
    else options.push(...(arg.startsWith("--") ? [readLong(arg, args, specs)] : readShort(arg, args, specs)));
  }
  return {
    options: options.filter((option) => option !== undefined),
    operands,
    dashesAt,
    isUnderstood: !options.includes(undefined) && operands.every(isKnown),
  };
}

function readLong(arg: string, rest: string[], specs: readonly OptionSpec[]): [string, string?] | undefined {
  const [name = "", attached] = arg.slice(2).split(/=(.*)/s);
  const all = specs.flatMap((spec) => [spec, { ...spec, long: `no-${spec.long}`, value: undefined }]);
  // Git takes any unambiguous start of a name.
  const starting = all.filter(({ long }) => long.startsWith(name));
  const spec = starting.find(({ long }) => long === name) ?? (starting.length === 1 ? starting[0] : undefined);
  return spec && [spec.long, attached ?? (spec.value === "=" ? rest.shift() : undefined)];
}

function readShort(arg: string, rest: string[], specs: readonly OptionSpec[]): ([string, string?] | undefined)[] {
  const spec = specs.find(({ short }) => short === arg[1]);
  const after = arg.slice(2);
  if (!spec) return [undefined];
  if (spec.value) return [[spec.long, after || (spec.value === "=" ? rest.shift() : undefined)]];
  return [[spec.long], ...(after ? readShort(`-${after}`, rest, specs) : [])];
}

export const has = ({ options }: GitArguments, name: string): boolean =>
  options.findLast(([given]) => given === name || given === `no-${name}`)?.[0] === name;

export const valuesOf = ({ options }: GitArguments, name: string): string[] =>
  options.filter(([given]) => given === name).map(([, value = ""]) => value);

/** The options again, by their long names. Only these, never the command's own words, are handed to git. */
export const spelledOut = ({ options }: GitArguments): string[] =>
  options.map(([name, value]) => (value === undefined ? `--${name}` : `--${name}=${value}`));
