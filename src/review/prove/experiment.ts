import { uniqueBy } from "../../base/collections.ts";
import type { ProofEdit } from "../../finding/report.ts";
import { paragraphs } from "../prompts/compose.ts";
import { disguise } from "./decoys.ts";
import { type Runner, SCRIPT } from "./languages/language.ts";
import { passedIn, runNeighbours } from "./neighbours.ts";
import { planFix } from "./plan-fix.ts";
import type { WrittenTest } from "./read-test.ts";
import type { Subject } from "./subject.ts";
import type { TestRun, Version } from "./test-bench.ts";

/** `reason` is for the report. `details` are for the test's author, with `output`. */
export type Setback = Readonly<{ reason: string; output: string; details?: string }>;

/** The test fails on the change with `output`, and passes on a control. With `edits`, that control is the fix. */
export type Evidence = Readonly<{
  output: string;
  edits: readonly ProofEdit[];
  neighbours: number;
  notes: string;
  /** Whether the code before the change is a control too. Where the fix is one, finding out takes more runs. */
  passesBefore: () => Promise<boolean>;
}>;

/**
 * The runs after the first on each side. A test that fails by the toss of a coin gets through all ten once in 1,024
 * times. The order is irregular, against a test that counts its runs.
 */
const REPEATS = ["control", "change", "change", "control", "change", "control", "control", "change"] as const;
/** A slow test gets the first four of them. */
const SLOW_MS = 20_000;

const EXIT = /\b(_?exit|reallyExit|quit)\(|\bSystemExit\b/;

const failedIn = ({ cases }: TestRun): TestRun["cases"] => cases.filter(({ status }) => status === "failed");
const namesOf = (run: TestRun): string =>
  failedIn(run)
    .map(({ name }) => name)
    .sort()
    .join();
const failureOf = (run: TestRun): string =>
  paragraphs(
    ...uniqueBy(failedIn(run), ({ message }) => message)
      .slice(0, 3)
      .map(({ message }) => message),
  ) || run.output;

/** Why the run is no failure of a test that ran, if it is not. */
function whyNoFailure(run: TestRun): string | undefined {
  if (run.overrun) return `The test was ended at the limit on ${run.overrun}.`;
  if (run.touched) return `The test changed ${run.touched}.`;
  if (run.failedOnImport) return "The test failed on an import.";
  if (failedIn(run).length > 0) return undefined;
  return run.cases.some(({ status }) => status === "passed")
    ? "The test passes on the change."
    : "No test ran to an assertion: the file did not load, or its tests were skipped.";
}

/** Silence is no pass: each test that failed on the change must be reported as passed, by its name. */
function passes(control: TestRun, onChange: TestRun): boolean {
  const passed = passedIn(control);
  return !control.touched && failedIn(control).length === 0 && failedIn(onChange).every(({ name }) => passed.has(name));
}

/** A script has no runner to report that it ended before its checks. */
const endsProcess = ({ quote, fix }: ProofEdit): boolean => EXIT.test(fix) && !EXIT.test(quote);

/** Runs the test on the change, and then looks for a control on which it passes: the fix, or the code before. */
export async function experiment(subject: Subject, test: WrittenTest, runner: Runner): Promise<Evidence | Setback> {
  const run = (version: Version): Promise<TestRun> => subject.bench.run(version, subject.toolchain, runner);
  const withTest = (side: Version["side"], files: Version["overlay"] = new Map()): Version => ({
    side,
    overlay: new Map([...files, [test.file, Buffer.from(test.content)]]),
  });
  const change = withTest("after");
  const first = await run(change);
  const output = failureOf(first);
  const problem = whyNoFailure(first);
  if (problem) return { reason: problem, output };

  async function confirm(control: Version, { ms }: TestRun): Promise<Setback | undefined> {
    const versions = {
      change: await disguise(subject, change, control),
      control: await disguise(subject, control, change),
    };
    for (const side of REPEATS.slice(0, ms > SLOW_MS ? 4 : undefined)) {
      const again = await run(versions[side]);
      if (side === "control" ? passes(again, first) : !whyNoFailure(again) && namesOf(again) === namesOf(first))
        continue;
      const reason = "The test's result changed between runs: it is flaky, or depends on the source's text.";
      return { reason, output, details: `A later run on the ${side}:\n${failureOf(again)}` };
    }
    return undefined;
  }

  const before = withTest("before");
  async function passesBefore(): Promise<boolean> {
    const earlier = await run(before);
    return passes(earlier, first) && !(await confirm(before, earlier));
  }

  const notes: string[] = [];
  const fix = await planFix(subject, test);
  if (!fix) notes.push("There is no fix to try.");
  else if ("problem" in fix) notes.push(`The fix was not applied: ${fix.problem}.`);
  else if (namesOf(first) === SCRIPT && fix.edits.some(endsProcess))
    notes.push("The fix was not applied: it ends the process, which a plain script cannot tell from a pass.");
  else {
    const fixed = withTest("after", fix.files);
    const withFix = await run(fixed);
    // A fix that breaks the project's own tests may have bent the code to a false claim, so it is no control.
    const others =
      passes(withFix, first) && (await runNeighbours(subject, test, { side: "after", overlay: fix.files }));
    if (!others) notes.push(`With the fix, the test does not pass:\n${failureOf(withFix)}`);
    else if ("broken" in others)
      notes.push(`The fix makes it pass, but breaks a test of the project:\n${others.broken}`);
    else
      return (
        (await confirm(fixed, withFix)) ?? {
          output,
          edits: fix.edits,
          neighbours: others.passed,
          notes: "",
          passesBefore,
        }
      );
  }

  const earlier = await run(before);
  if (passes(earlier, first))
    return (
      (await confirm(before, earlier)) ?? {
        output,
        edits: [],
        neighbours: 0,
        notes: paragraphs(...notes),
        passesBefore: async () => true,
      }
    );
  return {
    reason:
      "The test fails, but has no control: it passes neither before the change nor with a fix that keeps the other tests passing.",
    output,
    details: paragraphs(...notes, `Before the change, the test does not pass:\n${failureOf(earlier)}`),
  };
}
