import { type Stats, statSync } from "node:fs";
import { shorten } from "../../../base/text.ts";
import { readTextFile } from "../../../base/text-file.ts";
import { MAX_FILE_BYTES } from "../../../git/change/limits.ts";
import {
  fails,
  type Invocation,
  inDoubt,
  isKnown,
  mayFail,
  type Outcome,
  succeeds,
  UNKNOWN,
  type World,
  withWritten,
} from "./world.ts";
import { programName, resolvePath } from "./wrappers.ts";

const oneOf = (...patterns: string[]): RegExp => new RegExp(`^(${patterns.join("|")})( |$)`, "s");

/** Matched against the program's name and its arguments. */
const ONLY_READS = oneOf(
  "cat|ls|test|\\[|head|tail|wc|[ef]?grep|rg|uniq|cut|tr|diff|cmp|date|sleep|wait|which|type|stat|file|du|df|nl|seq",
  "basename|dirname|realpath|readlink|jq|tree|whoami|id|uname|hostname|printenv|column|clear|mktemp",
  "set(?!.* (-\\w*f|noglob))",
  "sort(?!.* (-\\w*o|--output))",
  "sed(?!.* (-\\w*[iI]|--in-place))",
  "awk(?!.*(>|system|inplace))",
  "find(?!.* -(delete|exec|ok|fprint|fls))",
  "gh (auth status|(pr|issue|run|repo) (view|list|status|checks|diff))",
);

/** Tests and linters leave the source alone, unless they are told to mend it. */
const CHECKS = oneOf(
  "(npm|pnpm|yarn|bun)( -s| --silent)?( run)?( -s| --silent)? (t|test|lint|typecheck|type-check|check)(:[\\w:-]+)?",
  "(python[\\d.]* -m )?(pytest|unittest|mypy|pyright|flake8|pylint|tox|ruff check)",
  "jest|vitest|mocha|rspec|phpunit|eslint|shellcheck|node --(test|check)|tsc.* --noEmit|biome (check|lint|ci)",
  "(prettier|black|ruff format|cargo fmt).* --check",
  "go (test|vet)|cargo (test|check|clippy)|(make|just) (test|check|lint)(?! \\w)|golangci-lint run",
  "(mvnw?|gradlew?|dotnet|deno|swift|mix|rake)( -q)? test",
);
const MENDS = /[ :]-*(fix|write|apply|update|snapshot-update)| -u( |$)/;

/** These change no file but those that they are given. */
const EDITS_ITS_OPERANDS = /^(rm|rmdir|touch|cp|mv|ln|tee|chmod|truncate)$/;

const operandsOf = (args: readonly string[]): string[] => args.slice(1).filter((arg) => !arg.startsWith("-"));

export const shown = (args: readonly string[]): string => `\`${shorten(args.join(" ").replaceAll(UNKNOWN, "…"), 50)}\``;

export const afterStranger = (world: World, args: readonly string[]): World =>
  inDoubt(world, `${shown(args)} runs first, and may change files`);

/** What a program other than git or a shell would do to the world. Undefined for one that we do not know. */
export async function followProgram(call: Invocation, world: World): Promise<Outcome[] | undefined> {
  const name = programName(call.args[0]);
  const builtIn = followBuiltIn(name, call, world);
  if (builtIn) return builtIn;

  const paths = operandsOf(call.args).map((path) => resolvePath(call.cwd, path));
  if (name === "mkdir") {
    const made = { ...world, folders: [...world.folders, ...paths] };
    return paths.some((path) => isFolder(world, path)) && !call.args.includes("-p") ? mayFail(made) : succeeds(made);
  }
  if (name === "cat" && call.args.length <= 2) {
    return succeeds(world, paths[0] === undefined ? call.input : await textOfFile(world, paths[0]));
  }
  if (EDITS_ITS_OPERANDS.test(name)) return mayFail(withWritten(world, paths));
  return ONLY_READS.test(lineOf(call.args)) ? mayFail(world) : undefined;
}

const lineOf = (args: readonly string[]): string => [programName(args[0]), ...args.slice(1)].join(" ");

export const isCheck = (args: readonly string[]): boolean => CHECKS.test(lineOf(args)) && !MENDS.test(lineOf(args));

function followBuiltIn(name: string, call: Invocation, world: World): Outcome[] | undefined {
  const operands = operandsOf(call.args);
  switch (name) {
    case "":
    case ":":
    case "true":
      return succeeds(world, "");
    case "false":
      return fails(world);
    case "exit":
      return [{ world: { ...world, exited: true }, ok: (operands[0] ?? "0") === "0" }];
    case "pwd":
      return succeeds(world, world.cwd);
    case "echo":
      return succeeds(world, `${call.args.slice(/^-[neE]+$/.test(call.args[1] ?? "") ? 2 : 1).join(" ")}\n`);
    case "printf":
      return succeeds(world, printf(call.args[1] ?? "", call.args.slice(2)));
    case "cd":
    case "pushd":
    case "popd":
      return changeFolder(name, call.args[1] === "-" ? world.variables.OLDPWD : operands[0], world);
    case "export":
    case "local":
    case "declare":
    case "readonly":
      return succeeds(withVariables(world, operands.filter((word) => word.includes("=")).map(splitAssignment)));
    case "unset":
    case "read":
      return mayFail(
        withVariables(
          world,
          operands.map((variable) => [variable, name === "read" ? UNKNOWN : ""]),
        ),
      );
    default:
      return undefined;
  }
}

const splitAssignment = (word: string): [string, string] => [word.replace(/=.*/s, ""), word.replace(/^[^=]*=/, "")];

export const withVariables = (world: World, entries: readonly (readonly [string, string])[]): World => ({
  ...world,
  variables: { ...world.variables, ...Object.fromEntries(entries) },
});

function printf(format: string, values: readonly string[]): string {
  const plain = format.replaceAll("\\n", "\n");
  if (values.length === 0) return plain;
  return /^[^%]*%s[^%]*$/.test(plain) ? values.map((value) => plain.replace("%s", () => value)).join("") : UNKNOWN;
}

export const isFolder = (world: World, path: string): boolean =>
  world.folders.includes(path) || (isKnown(path) && statOf(path)?.isDirectory() === true);

export function statOf(path: string, stat: (path: string) => Stats = statSync): Stats | undefined {
  try {
    return stat(path);
  } catch {
    return undefined;
  }
}

function changeFolder(name: string, target: string | undefined, world: World): Outcome[] {
  const stack = world.variables.DIRSTACK?.split("\n") ?? [];
  const cwd = resolvePath(world.cwd, (name === "popd" ? stack.shift() : (target ?? world.variables.HOME)) || UNKNOWN);
  if (name === "pushd") stack.unshift(world.cwd);
  const moved = { ...withVariables(world, Object.entries({ OLDPWD: world.cwd, DIRSTACK: stack.join("\n") })), cwd };
  if (statOf(cwd)?.isDirectory()) return succeeds(moved);
  const mayExistByThen = !isKnown(cwd) || world.doubt || world.folders.length > 0 || world.written.size > 0;
  return mayExistByThen || world.variables.CDPATH
    ? succeeds(inDoubt(moved, "the folder that it runs in cannot be known yet"))
    : fails(world);
}

/** A file's text as it would be by now. */
export async function textOfFile(world: World, path: string): Promise<string> {
  const written = world.written.get(path);
  if (written !== undefined) return written;
  const stats = statOf(path);
  const isReadable = !world.doubt && stats?.isFile() && stats.size <= MAX_FILE_BYTES;
  return (isReadable ? await readTextFile(path).catch(() => undefined) : undefined) ?? UNKNOWN;
}
