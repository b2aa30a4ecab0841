import { resolve } from "node:path";
import { type Invocation, UNKNOWN } from "./shell-state.ts";

type Wrapper = Readonly<{
  /** Options without a value that leave the folder and the command as they are. */
  flags?: string;
  /** The same, with a value. */
  valued?: string;
  /** Options whose value is the folder to run in. */
  folder?: string;
  /** Options whose value is a variable to remove. */
  unset?: string;
  /** How many operands come before the program's name, or "--" if that mark ends them. */
  operands?: number | "--";
}>;

const WITHOUT_OPTIONS = `builtin, nohup, noglob, chronic, unbuffer, winpty, xcrun, torsocks, rtk proxy, poetry run,
  pipenv run, pdm run, hatch run, rye run, pixi run, devbox run, volta run, pnpm exec, yarn exec, npm exec, bundle exec,
  asdf exec, rbenv exec, pyenv exec, nodenv exec, op run, doppler run, infisical run, dotenvx run`;

const MISE: Wrapper = { flags: "-q --quiet", valued: "-E --env -j --jobs", folder: "-C --cd", operands: "--" };

/** Programs that only start another one. */
const WRAPPERS = new Map<string, Wrapper>([
  ...WITHOUT_OPTIONS.split(/,\s+/).map((name) => [name, {}] as const),
  ...Object.entries<Wrapper>({
    command: { flags: "-p" },
    exec: { valued: "-a" },
    env: { flags: "- -i --ignore-environment", unset: "-u --unset", folder: "-C --chdir" },
    sudo: { flags: "-E -H -n --preserve-env", valued: "-u --user -g --group", folder: "-D --chdir" },
    doas: { flags: "-n", valued: "-u" },
    nice: { flags: "-5 -10 -15 -19", valued: "-n --adjustment" },
    ionice: { flags: "-c2 -c3", valued: "-c -n" },
    stdbuf: { flags: "-o0 -oL -e0 -eL -i0", valued: "-o -e -i" },
    caffeinate: { flags: "-d -i -m -s -u", valued: "-t" },
    time: { flags: "-p -v", valued: "-f --format" },
    timeout: { flags: "--foreground --preserve-status", valued: "-s --signal -k --kill-after", operands: 1 },
    npx: { flags: "-y --yes --no --no-install" },
    bunx: { flags: "--bun" },
    rtk: { flags: "-v -vv --verbose -u --ultra-compact" },
    dotenv: { valued: "-e" },
    "uv run": { flags: "-q --quiet --frozen --locked --no-sync", valued: "--with --python", folder: "--directory" },
    "conda run": { flags: "--no-capture-output", valued: "-n --name -p --prefix", folder: "--cwd" },
    "fnm exec": { valued: "--using" },
    // The operand is the folder whose variables are loaded. The program runs where it is.
    "direnv exec": { operands: 1 },
    "mise exec": MISE,
    "mise x": MISE,
  }),
]);

export const programName = (word = ""): string => word.replace(/^.*[\\/]/s, "").replace(/\.exe$/i, "");

export const resolvePath = (cwd: string, path: string): string =>
  path.startsWith(UNKNOWN) ? UNKNOWN : resolve(cwd, path);

/** Takes `name`, `name=value` or, for those that are `valued`, `name value` off the front of the arguments. */
export function takeOption(args: string[], valued: readonly string[]): [name: string, value: string] {
  const [name = "", attached] = (args.shift() ?? "").split(/=(.*)/s);
  return [name, attached ?? (valued.includes(name) ? args.shift() : undefined) ?? ""];
}

/**
 * The program that really starts, behind `env`, `sudo`, `mise exec` and their like. An option that we do not know
 * may change the folder or the command, so a wrapper that has one stays on, as an unknown program.
 */
export function unwrap(call: Invocation): Invocation {
  const first = programName(call.args[0]);
  const name = [`${first} ${call.args[1]}`, first].find((candidate) => WRAPPERS.has(candidate));
  if (!name) return call;
  if (name === "command" && /^-[vV]$/.test(call.args[1] ?? "")) return { ...call, args: ["which"] };

  const inner = withoutOptions(WRAPPERS.get(name) ?? {}, { ...call, args: call.args.slice(name.split(" ").length) });
  return inner?.args.length ? unwrap(inner) : call;
}

const isAmong = (names: string | undefined, option: string): boolean => names?.split(" ").includes(option) ?? false;

/** The call behind a wrapper's options and operands. Undefined if one of the options is not known. */
function withoutOptions(
  { flags, valued, folder, unset, operands = 0 }: Wrapper,
  call: Invocation,
): Invocation | undefined {
  const args = [...call.args];
  const env = { ...call.env };
  let { cwd } = call;
  const isOwn = (arg: string | undefined): boolean =>
    arg !== undefined && arg !== "--" && (operands === "--" || /^(-|\w+=)/.test(arg));
  while (isOwn(args[0])) {
    const [option, value] = takeOption(args, [valued, folder, unset].join(" ").split(" "));
    if (!option.startsWith("-")) env[option] = value;
    else if (isAmong(folder, option)) cwd = resolvePath(cwd, value);
    else if (isAmong(unset, option)) env[value] = undefined;
    else if (!isAmong(`${flags} ${valued}`, option)) return undefined;
  }
  if (args[0] === "--") args.shift();
  return { ...call, args: args.slice(operands === "--" ? 0 : operands), cwd, env };
}
