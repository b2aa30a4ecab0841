import { realpathSync } from "node:fs";
import { messageOf } from "../../base/errors.ts";
import { withScratchFolder } from "../../base/files/scratch-folder.ts";
import { NO_TEST, withProof, worthProving } from "../../finding/proof.ts";
import type { Finding, Proof } from "../../finding/report.ts";
import { prepareBriefing } from "../gather/briefing/briefing.ts";
import { rulesOfChange } from "../gather/rules/team-rules.ts";
import type { ReviewRequest } from "../request.ts";
import { openSandbox } from "../sandbox/sandbox.ts";
import type { Workspace } from "../workspace.ts";
import { isForkInJob } from "./fork.ts";
import { testedLanguageOf } from "./languages/languages.ts";
import { MOST_PROVED } from "./limits.ts";
import { findNeighbours } from "./neighbours.ts";
import { proveFinding } from "./prove-finding.ts";
import type { Subject } from "./subject.ts";
import { openTestBench } from "./test-bench.ts";

const notRun = (reason: string): Proof => ({ ...NO_TEST, reason });

async function proveOne(
  shared: Pick<Subject, "request" | "workspace" | "briefing" | "bench">,
  finding: Finding,
): Promise<Proof> {
  const { request, workspace, bench } = shared;
  const file = finding.file ?? "";
  const language = testedLanguageOf(file);
  if (!language) return notRun("Proofs are for code in JavaScript, TypeScript, Python and Go.");
  if (!workspace.source.isVisible(file)) return notRun("Its file is excluded.");
  const toolchain = await language.open(bench.project, file);
  if ("problem" in toolchain) return notRun(toolchain.problem);
  const neighbours = await findNeighbours(request.change, bench.project, language, { ...finding, file });
  const panelists = workspace.panelists.filter((panelist) => panelist.record().status !== "failed");
  return proveFinding({ ...shared, finding: { ...finding, file }, language, toolchain, neighbours }, panelists);
}

async function proveAll(request: ReviewRequest, workspace: Workspace, findings: readonly Finding[]): Promise<Proof[]> {
  const { change, config } = request;
  const noneRun = (reason: string): Proof[] => {
    workspace.notices.add(`No proof was run. ${reason}`);
    return findings.map(() => notRun(reason));
  };
  if (isForkInJob(change, config.env)) return noneRun("A fork's code never runs in a job that holds secrets.");
  const sandbox = await openSandbox(config.env);
  if ("problem" in sandbox) return noneRun(sandbox.problem);
  const { selection, masker } = workspace;
  return withScratchFolder("build-cache", async (cache) => {
    const briefing = await prepareBriefing(request, selection.diffs, await rulesOfChange(change, config), masker);
    const bench = await openTestBench(request, sandbox, masker, realpathSync(cache));
    const shared = { request, workspace, briefing, bench };
    return Promise.all(findings.map((finding) => proveOne(shared, finding).catch((error) => notRun(messageOf(error)))));
  }).catch((error) => noneRun(messageOf(error)));
}

/**
 * Puts the `named` findings to the test, or else those worth it, and gives all findings back. None is ever dropped.
 *
 *     write a test → it fails on the change → it passes on a control → again, in disguise → a second look → reproduced
 */
export async function prove<F extends Finding>(
  request: ReviewRequest,
  workspace: Workspace,
  findings: readonly F[],
  named?: readonly F[],
): Promise<F[]> {
  const chosen = named ?? worthProving(findings);
  const tried = named ?? chosen.slice(0, MOST_PROVED);
  const proofs = tried.length > 0 ? await proveAll(request, workspace, tried) : [];
  const tooMany = notRun(`Only the first ${MOST_PROVED} findings are tested. Name this one to \`quorum prove\`.`);
  return findings.map((finding) =>
    chosen.includes(finding) ? withProof(finding, proofs[chosen.indexOf(finding)] ?? tooMany) : finding,
  );
}
