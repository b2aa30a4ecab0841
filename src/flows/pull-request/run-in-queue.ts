import type { CiJob } from "../../hosts/ci/job.ts";
import { outputsOf } from "../../hosts/ci/outputs.ts";

const REASON = "a pull request joins the merge queue only after its own required checks have passed";

/** A second review could bring back dismissed findings, in a place where nobody can answer them. */
export async function runInQueue(job: CiJob): Promise<void> {
  job.log.info(`Skipped: ${REASON}.`);
  await job.addSummary(`## Quorum review\n\n**Skipped: ${REASON}.**`);
  job.setOutputs({ ...outputsOf([]), status: "skipped", "skip-reason": REASON });
}
