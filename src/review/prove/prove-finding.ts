import { oneLine, shorten } from "../../base/text/text.ts";
import { NO_TEST } from "../../finding/proof.ts";
import { type Proof, votersOf } from "../../finding/report.ts";
import { vendorOf } from "../../reviewers/kinds.ts";
import { isEnoughToExplore } from "../../settings/effort.ts";
import type { Call, CallFailure } from "../calls/call.ts";
import type { Panelist } from "../calls/panelist.ts";
import { readVerdicts, VERDICTS_SCHEMA, type Verdicts } from "../cross-check/read-verdicts.ts";
import { paragraphs, section } from "../prompts/compose.ts";
import PROOF from "../prompts/proof.md";
import PROOF_CHECK from "../prompts/proof-check.md";
import { type Evidence, experiment, type Setback } from "./experiment.ts";
import { MOST_TRIES } from "./limits.ts";
import { describeSubject, describeTesting } from "./material.ts";
import { PROOF_SCHEMA, type ProofReply, readProofReply, type WrittenTest } from "./read-test.ts";
import { LONGEST_TEST, refuseTest } from "./refuse-test.ts";
import type { Subject } from "./subject.ts";

const LONGEST_REASON = 500;

type Question<Value> = Pick<Call<Value>, "prompt" | "schema" | "read"> & Readonly<{ template: string }>;

/** Asks these reviewers in turn, until one answers. */
async function askAny<Value extends object>(
  { briefing, request, finding }: Subject,
  panelists: readonly Panelist[],
  { template, prompt, ...reading }: Question<Value>,
): Promise<Readonly<{ reply: Value; by: Panelist } | { failure: CallFailure }>> {
  const { explore, effort } = request.config.settings;
  let failure: CallFailure = { kind: "fatal", reason: "No model is seated." };
  for (const panelist of panelists) {
    const outcome = await panelist.ask<Value>({
      ...reading,
      stage: "proof",
      instructions: briefing.instructions(template, panelist),
      prompt: paragraphs(briefing.background(panelist, [finding.file]), prompt),
      explores: explore && isEnoughToExplore(effort),
    });
    if ("reply" in outcome) return { ...outcome, by: panelist };
    failure = outcome.failure;
  }
  return { failure };
}

const describeEdits = (edits: readonly Readonly<{ file: string; quote: string; fix: string }>[]): string =>
  paragraphs(...edits.map(({ file, quote, fix }) => `In ${file}, this:\n${quote}\nbecomes:\n${fix}`));

/** `caveat` goes with a proof that stands on its runs alone. */
type SecondLook = Readonly<{ veto: string } | { caveat: string | null }>;

/**
 * Runs show that two versions differ, but not which of them is right: a test of the old behaviour fails on any change
 * that was meant, and a fix can bend the code to any test. So a second look may veto a proof. It can never make one,
 * and its silence does not undo one.
 */
async function takeSecondLook(
  subject: Subject,
  checkers: readonly Panelist[],
  material: string,
  test: WrittenTest,
  { output, edits, notes, passesBefore }: Evidence,
): Promise<SecondLook> {
  const control =
    edits.length > 0
      ? `It passes with this fix.\n\n${describeEdits(edits)}`
      : "It passes on the code before the change.";
  const outcome = await askAny<Verdicts>(subject, checkers, {
    template: PROOF_CHECK,
    prompt: paragraphs(
      material,
      section("The test", `File: ${test.file}\n${test.content}`),
      section("How it fails on the change", output),
      section("The control", paragraphs(control, notes)),
    ),
    schema: VERDICTS_SCHEMA,
    read: readVerdicts,
  });
  const unchecked = (why: string): SecondLook => ({
    caveat: oneLine(`The test was not cross-checked. ${why}`, LONGEST_REASON),
  });
  if ("failure" in outcome) return unchecked(outcome.failure.reason);
  const [verdict] = outcome.reply.onClaims.values();
  const { name } = outcome.by.seat;
  if (verdict?.kind === "refuted")
    return { veto: `The test fails, but ${name} found that it shows no defect: ${verdict.reason}` };
  // `harmless` and `preexisting` grant that the claim is true.
  if (verdict?.kind !== "unsure") return { caveat: null };
  if (await passesBefore()) return unchecked(`${name} was unsure: ${verdict.reason}`);
  return {
    veto: `The test passes only with a reviewer's own fix, and ${name} is unsure that it shows a defect: ${verdict.reason}`,
  };
}

/** Another vendor's model first, and the author last. */
function checkersFor(author: Panelist, panelists: readonly Panelist[]): Panelist[] {
  const distance = (other: Panelist): number =>
    Number(other !== author) + Number(vendorOf(other.seat) !== vendorOf(author.seat));
  return panelists.toSorted((a, b) => distance(b) - distance(a));
}

/** `ran` is the test as the report shows it, unless it was refused. */
async function tryTest(
  subject: Subject,
  test: WrittenTest,
  author: Panelist,
): Promise<Readonly<{ result: Evidence | Setback; ran?: Partial<Proof> }>> {
  const refusal = refuseTest(subject, test);
  const runner = refusal ? { problem: refusal } : await subject.toolchain.runnerFor(test);
  if ("problem" in runner) return { result: { reason: runner.problem, output: "" } };
  const tell = (isRunning: boolean): void =>
    subject.request.onProgress?.({ type: "testing", reviewer: author.seat.name, isRunning });
  tell(true);
  const result = await experiment(subject, test, runner).finally(() => tell(false));
  const { command, folder } = runner;
  return { result, ran: { file: test.file, content: test.content, command, folder, output: result.output } };
}

function describeTry(number: number, test: WrittenTest, { reason, output, details }: Setback): string {
  const fix = paragraphs(test.fix && `Your fix:\n${test.fix}`, describeEdits(test.edits));
  return paragraphs(
    section(
      `Your try ${number} of ${MOST_TRIES}`,
      paragraphs(`File: ${test.file}\n${shorten(test.content, LONGEST_TEST)}`, fix),
    ),
    section(`Why try ${number} proved nothing`, paragraphs(reason, output && `On the change:\n${output}`, details)),
  );
}

/** Has a reviewer write a test for the finding, runs it, and tells the reviewer what came of it, up to three times. */
export async function proveFinding(subject: Subject, panelists: readonly Panelist[]): Promise<Proof> {
  const { finding } = subject;
  const isFinder = ({ seat }: Panelist): number => Number(votersOf(finding).includes(seat.name));
  const authors = panelists.toSorted((a, b) => isFinder(b) - isFinder(a));
  const material = await describeSubject(subject);
  const parts = [material, section("Its fix so far", finding.fix ?? undefined), await describeTesting(subject)];
  let proof: Proof = NO_TEST;
  const notReproduced = (reason: string): Proof => ({
    ...proof,
    status: "not-reproduced",
    reason: oneLine(reason, LONGEST_REASON),
  });

  for (let tries = 1; tries <= MOST_TRIES; tries++) {
    const question = { template: PROOF, prompt: paragraphs(...parts), schema: PROOF_SCHEMA, read: readProofReply };
    const outcome = await askAny<ProofReply>(subject, authors, question);
    if ("failure" in outcome)
      return { ...proof, reason: proof.reason ?? `No reviewer wrote a test. ${outcome.failure.reason}` };
    const { reply: test, by: author } = outcome;
    if ("declined" in test) return notReproduced(`${author.seat.name} found no test that shows it. ${test.declined}`);

    const { result, ran } = await tryTest(subject, test, author);
    proof = { ...proof, ...ran };
    if ("edits" in result) {
      const look = await takeSecondLook(subject, checkersFor(author, panelists), material, test, result);
      // Another try would only look for a test that slips past the check.
      if ("veto" in look) return notReproduced(look.veto);
      return {
        ...proof,
        status: "reproduced",
        reason: look.caveat,
        edits: result.edits,
        neighbours: result.neighbours,
      };
    }
    proof = notReproduced(result.reason);
    parts.push(describeTry(tries, test, result));
  }
  return proof;
}
