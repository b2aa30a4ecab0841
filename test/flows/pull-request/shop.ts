import { sandboxWithModel } from "../../support/fixtures.ts";
import { standInGitHub } from "../../support/github/fixtures.ts";
import { openPull } from "../../support/github/pull-request.ts";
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

type Setting = { base?: Files; head?: Files; script?: Script; pull?: object; impact?: boolean };

/** By default, a pull request that breaks a loop, and a model that finds it. */
export async function shop(setting: Setting = {}) {
  const { head = { "src/cart.js": cart(BAD_LINE) }, script = finds(OFF_BY_ONE) } = setting;
  const { box, model } = await sandboxWithModel({ "src/cart.js": cart(GOOD_LINE), ...setting.base }, script);
  // The call graph takes a quarter of a run's time.
  box.env.QUORUM_IMPACT = String(setting.impact ?? false);
  const github = await standInGitHub(box);
  box.git("switch", "-q", "-c", "feature");
  box.commit(head);
  const pull = openPull(box, github, setting.pull);

  /** Commits, pushes and runs the action. `sent` is all that the model got in that run. */
  async function push(files: Files, options?: Parameters<typeof pull.run>[0]) {
    box.commit(files);
    pull.push();
    model.calls.length = 0;
    const result = await pull.run(options);
    return { ...result, sent: model.calls.map(({ text }) => text).join("\n") };
  }
  return { box, model, github, pull, push };
}

export const GATED = { inputs: { "fail-on": "critical" } };
