import { BAD_LINE, cart, GOOD_LINE, OFF_BY_ONE } from "../../flows/pull-request/shop.ts";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { type Job, prepareJob } from "../../support/gitlab/job.ts";
import { standInGitLab } from "../../support/gitlab/server.ts";
import { finds } from "../../support/scripted-model.ts";

/** A merge request on the stand-in. By default it breaks a loop, and the model finds that. */
export async function shop({ base = {}, head = { "src/cart.js": cart(BAD_LINE) }, script = finds(OFF_BY_ONE) } = {}) {
  const { box, model } = await sandboxWithModel({ "src/cart.js": cart(GOOD_LINE), ...base }, script);
  box.env.QUORUM_IMPACT = "false";
  box.git("switch", "-q", "-c", "feature");
  box.commit(head);
  const gitlab = await standInGitLab(box);
  const run = (args: string[] = [], job?: Job) => prepareJob(gitlab, job).start(args);
  return { box, model, gitlab, run };
}

export const GATE = ["--fail-on", "critical"];
