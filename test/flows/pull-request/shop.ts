import { sandboxWithModel } from "../../support/fixtures.ts";
import { standInGitHub } from "../../support/github/fixtures.ts";
import { openPull, visible } from "../../support/github/pull-request.ts";
import type { RunOptions, TestHost } from "../../support/hosts.ts";
import type { Files } from "../../support/sandbox.ts";
import { finds, type Script } from "../../support/scripted-model.ts";

export const GOOD_LINE = "  for (let i = 0; i < items.length; i++) {";
export const BAD_LINE = "  for (let i = 0; i <= items.length; i++) {";

export const cart = (loop: string) => `export function total(items) {
  let sum = 0;
${loop}
    sum += items[i].price;
  }
  return sum;
}
`;

export const OFF_BY_ONE = {
  severity: "critical",
  title: "The loop reads past the end of `items`",
  description: "With `<=`, the last round reads `items[items.length]`, which is undefined.",
  impact: "Every call of `total` throws a TypeError.",
  file: "src/cart.js",
  line: 3,
  quote: BAD_LINE,
  fix: GOOD_LINE,
};

export const REWORDED = {
  ...OFF_BY_ONE,
  title: "Off-by-one error in the loop over items",
  description: "The loop runs one round past the last of the items, and reads undefined.",
};

export const numbered = (count: number, name = "value") =>
  Array.from({ length: count }, (_, index) => `export const ${name}${index + 1} = ${index + 1};\n`).join("");

type Setting = { base?: Files; head?: Files; script?: Script; impact?: boolean };

/** By default, a branch that breaks a loop, and a model that finds it. */
async function changedShop(setting: Setting) {
  const { head = { "src/cart.js": cart(BAD_LINE) }, script = finds(OFF_BY_ONE) } = setting;
  const { box, model } = await sandboxWithModel({ "src/cart.js": cart(GOOD_LINE), ...setting.base }, script);
  // The call graph takes a quarter of a run's time.
  box.env.QUORUM_IMPACT = String(setting.impact ?? false);
  box.git("switch", "-q", "-c", "feature");
  box.commit(head);

  /** Gives a function that commits, pushes and runs the job. Its `sent` is all that the model got in that run. */
  const pusher =
    <Options, Result>(pull: { push: () => unknown; run: (options?: Options) => Promise<Result> }) =>
    async (files: Files, options?: Options) => {
      box.commit(files);
      await pull.push();
      model.calls.length = 0;
      const result = await pull.run(options);
      return { ...result, sent: model.calls.map(({ text }) => text).join("\n") };
    };
  return { box, model, pusher };
}

/** The shop's pull request on any host. `pull` shows what was posted as of the end of its last `run`. */
export async function shopOn(host: TestHost, setting: Setting & { isFromFork?: boolean } = {}) {
  const { box, model, pusher } = await changedShop(setting);
  const driver = await host.open(box, setting);
  let posted = await driver.read();
  const pull = {
    ...driver,
    async run(options?: RunOptions) {
      const result = await (await driver.job(options)).start();
      posted = await driver.read();
      return result;
    },
    threads: () => posted.threads,
    summaries: () => posted.summaries,
    summary: () => visible(posted.summaries.at(-1) ?? ""),
    inline: () => posted.threads.map(({ body }) => visible(body)),
  };
  return { box, model, pull, push: pusher(pull) };
}

/** The same on GitHub's stand-in, which the test can reach into. `pull` sets fields of the pull request. */
export async function shop(setting: Setting & { pull?: object } = {}) {
  const { box, model, pusher } = await changedShop(setting);
  const github = await standInGitHub(box);
  const pull = openPull(box, github, setting.pull);
  return { box, model, github, pull, push: pusher(pull) };
}

export const GATED = { inputs: { "fail-on": "critical" } };

/** A model that gives this answer to every question, and these findings in a review. */
export const answering =
  (answer: object, ...findings: (typeof OFF_BY_ONE)[]): Script =>
  (call) =>
    call.text.includes("# Answer") ? answer : finds(...findings)(call);
