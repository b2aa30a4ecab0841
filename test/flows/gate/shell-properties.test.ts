import fc from "fast-check";
import { parse } from "unbash";
import { expect, test } from "vitest";
import { reachesCommit } from "../../../src/flows/gate/hook/foresee.ts";
import { mayCommit } from "../../../src/flows/gate/hook/may-commit.ts";
import { quoteWord } from "../../../src/flows/gate/shell/quote-word.ts";
import { expectForeseen, foresee, workInProgress } from "./work-in-progress.ts";

const seed = Number(process.env.SEED ?? 5);
const scale = Number(process.env.SCALE ?? 1);
const reaches = (command: string) => reachesCommit({ command, cwd: ".", env: {} });

const NESTINGS = [
  (inner: string) => `( ${inner} )`,
  (inner: string) => `{ ${inner}; }`,
  (inner: string) => `bash -c ${quoteWord(inner)}`,
  (inner: string) => `env A=1 sh -c ${quoteWord(inner)} 2>&1`,
  (inner: string) => `eval ${quoteWord(inner)}`,
  (inner: string) => `echo "$( ${inner} )"`,
  (inner: string) => `git status && ${inner}`,
  (inner: string) => `ls\n${inner}`,
  (inner: string) => `if true; then ${inner}; fi`,
];
const nested = (command: fc.Arbitrary<string>) =>
  fc
    .tuple(command, fc.array(fc.constantFrom(...NESTINGS), { maxLength: 3 }))
    .map(([inner, nestings]) => nestings.reduce((text, nest) => nest(text), inner));

const shellText = fc
  .array(fc.constantFrom(..."git |commit |add |-m |a|'|\"|\\|$(|(|)|{ |}|`|;|&&|\n|<<E\n|E|>|*|$|#|if |ü| ".split("|")))
  .map((pieces) => pieces.join(""));

test("a commit is found however it is nested, by the quick look too", async () => {
  const commits = fc
    .tuple(
      fc.constantFrom("git", '"git"', "/usr/bin/git", "\\git", "g'i't", "git -C .", "git -c 'a.b=c log'", "git -P"),
      fc.constantFrom("commit", "'commit'", "\\\n commit"),
      shellText,
    )
    .map(([git, commit, message]) => `${git} ${commit} -m ${quoteWord(message)}`);
  await fc.assert(
    fc.asyncProperty(nested(commits), async (command) => mayCommit(command) && (await reaches(command))),
    { seed, numRuns: 300 * scale },
  );
});

test("quoted text is never a commit", async () => {
  const echoes = shellText.map((text) => `echo ${quoteWord(`${text}; git commit -m x`)}`);
  await fc.assert(
    fc.asyncProperty(nested(echoes), async (command) => !(await reaches(command))),
    { seed, numRuns: 300 * scale },
  );
});

test("the quick look misses no commit that the parser finds among quotes, comments and here-documents", async () => {
  const pieces = fc.constantFrom(
    ...["git commit -m x", "git commit -m x", "echo ", "cat ", "sh ", " --dry-run", " ", " ", "\n", "\n", "; ", " | "],
    ...["'", '"', "\\", "#", " # ", "`", "$(", ")", "<<E\n", "<<'E'\n", "\nE\n", `"$(cat <<'E'\n`, '\nE\n)"'],
  );
  let found = 0;
  for (const parts of fc.sample(fc.array(pieces, { maxLength: 9 }), { seed, numRuns: 4000 * scale })) {
    const command = parts.join("");
    if (!command.includes("commit") || parse(command).errors?.length || !(await reaches(command))) continue;
    expect(mayCommit(command), JSON.stringify(command)).toBe(true);
    found++;
  }
  expect(found).toBeGreaterThan(100 * scale);
});

test("any text at all is followed without an error", async () => {
  await fc.assert(
    fc.asyncProperty(shellText, async (command) => typeof (await reaches(command)) === "boolean"),
    { seed, numRuns: 500 * scale },
  );
});

const path = fc.constantFrom(
  ..."edited.ts both.ts clean.ts added.ts new.ts deleted.ts moved.ts src lib . *.ts".split(" "),
);
const withPath = (...starts: string[]) => fc.tuple(fc.constantFrom(...starts), path).map((words) => words.join(" "));
const step = fc.oneof(
  withPath("git add", "git add -u", "git rm -r", "git rm -rf", "git rm -r --cached", "git reset -q --"),
  withPath("git restore --staged", "git add -N"),
  withPath("git mv").map((start) => `${start} moved.ts`),
  fc.constantFrom("git add -A", "git reset -q", "git reset --soft HEAD~1", "cd src", "git commit -m first"),
);
const commit = fc.oneof(
  fc.constantFrom("git commit -m x", "git commit -am x", "git commit --amend -m x"),
  withPath("git commit -m x --", "git commit -m x -i --"),
);

test("random staging is foreseen exactly, or said to be unknowable", async () => {
  const steps = fc.array(fc.tuple(step, fc.constantFrom(" && ", "; ", "; ")), { maxLength: 4 });
  const commands = fc.tuple(steps, commit).map(([before, last]) => before.flat().join("") + last);
  let compared = 0;
  for (const command of fc.sample(commands, { seed, numRuns: 25 * scale })) {
    const box = workInProgress();
    if ((await foresee(box, command)).doubt) continue;
    await expectForeseen(box, command);
    compared++;
  }
  expect(compared).toBeGreaterThan(12 * scale);
}, 3_000_000);
