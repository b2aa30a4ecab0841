import { type Stats, statSync } from "node:fs";
import { quietly } from "../../../base/errors.ts";
import { readTextFile } from "../../../base/files/text-file.ts";
import { shorten } from "../../../base/text/text.ts";
import { MAX_FILE_BYTES } from "../../../git/change/limits.ts";
import {
  fails,
  type Invocation,
  inDoubt,
  isKnown,
  mayFail,
  type Outcome,
  type ShellState,
  succeeds,
  UNKNOWN,
  withWritten,
} from "./shell-state.ts";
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

export const afterUnknownProgram = (state: ShellState, args: readonly string[]): ShellState =>
  inDoubt(state, `${shown(args)} runs first, and may change files`);

/** What a program other than git or a shell would do to the state. Undefined for one that we do not know. */
export async function followProgram(call: Invocation, state: ShellState): Promise<Outcome[] | undefined> {
  const name = programName(call.args[0]);
  const builtIn = followBuiltIn(name, call, state);
  if (builtIn) return builtIn;

  const paths = operandsOf(call.args).map((path) => resolvePath(call.cwd, path));
  if (name === "mkdir") {
    const made = { ...state, folders: [...state.folders, ...paths] };
    return paths.some((path) => isFolder(state, path)) && !call.args.includes("-p") ? mayFail(made) : succeeds(made);
  }
  if (name === "cat" && call.args.length <= 2) {
    return succeeds(state, paths[0] === undefined ? call.input : await textOfFile(state, paths[0]));
  }
  if (EDITS_ITS_OPERANDS.test(name)) return mayFail(withWritten(state, paths));
  return ONLY_READS.test(lineOf(call.args)) ? mayFail(state) : undefined;
}

const lineOf = (args: readonly string[]): string => [programName(args[0]), ...args.slice(1)].join(" ");

export const isCheck = (args: readonly string[]): boolean => CHECKS.test(lineOf(args)) && !MENDS.test(lineOf(args));

function followBuiltIn(name: string, call: Invocation, state: ShellState): Outcome[] | undefined {
  const operands = operandsOf(call.args);
  switch (name) {
    case "":
    case ":":
    case "true":
      return succeeds(state, "");
    case "false":
      return fails(state);
    case "exit":
      return [{ state: { ...state, exited: true }, ok: (operands[0] ?? "0") === "0" }];
    case "pwd":
      return succeeds(state, state.cwd);
    case "echo":
      return succeeds(state, `${call.args.slice(/^-[neE]+$/.test(call.args[1] ?? "") ? 2 : 1).join(" ")}\n`);
    case "printf":
      return succeeds(state, printf(call.args[1] ?? "", call.args.slice(2)));
    case "cd":
    case "pushd":
    case "popd":
      return changeFolder(name, call.args[1] === "-" ? state.variables.OLDPWD : operands[0], state);
    case "export":
    case "local":
    case "declare":
    case "readonly":
      return succeeds(withVariables(state, operands.filter((word) => word.includes("=")).map(splitAssignment)));
    case "unset":
    case "read":
      return mayFail(
        withVariables(
          state,
          operands.map((variable) => [variable, name === "read" ? UNKNOWN : ""]),
        ),
      );
    default:
      return undefined;
  }
}

const splitAssignment = (word: string): [string, string] => [word.replace(/=.*/s, ""), word.replace(/^[^=]*=/, "")];

export const withVariables = (state: ShellState, entries: readonly (readonly [string, string])[]): ShellState => ({
  ...state,
  variables: { ...state.variables, ...Object.fromEntries(entries) },
});

function printf(format: string, values: readonly string[]): string {
  const plain = format.replaceAll("\\n", "\n");
  if (values.length === 0) return plain;
  return /^[^%]*%s[^%]*$/.test(plain) ? values.map((value) => plain.replace("%s", () => value)).join("") : UNKNOWN;
}

export const isFolder = (state: ShellState, path: string): boolean =>
  state.folders.includes(path) || (isKnown(path) && statOf(path)?.isDirectory() === true);

export const statOf = (path: string, stat: (path: string) => Stats = statSync): Stats | undefined =>
  quietly(() => stat(path));

function changeFolder(name: string, target: string | undefined, state: ShellState): Outcome[] {
  const stack = state.variables.DIRSTACK?.split("\n") ?? [];
  const cwd = resolvePath(state.cwd, (name === "popd" ? stack.shift() : (target ?? state.variables.HOME)) || UNKNOWN);
  if (name === "pushd") stack.unshift(state.cwd);
  const moved = { ...withVariables(state, Object.entries({ OLDPWD: state.cwd, DIRSTACK: stack.join("\n") })), cwd };
  if (statOf(cwd)?.isDirectory()) return succeeds(moved);
  const mayExistByThen = !isKnown(cwd) || state.doubt || state.folders.length > 0 || state.written.size > 0;
  return mayExistByThen || state.variables.CDPATH
    ? succeeds(inDoubt(moved, "the folder that it runs in cannot be known yet"))
    : fails(state);
}

/** A file's text as it would be by now. */
export async function textOfFile(state: ShellState, path: string): Promise<string> {
  const written = state.written.get(path);
  if (written !== undefined) return written;
  const stats = statOf(path);
  const isReadable = !state.doubt && stats?.isFile() && stats.size <= MAX_FILE_BYTES;
  return (isReadable ? await readTextFile(path).catch(() => undefined) : undefined) ?? UNKNOWN;
}
