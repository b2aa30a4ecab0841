import { onTestFinished } from "vitest";
import { createSandbox, type Files, type RunOptions } from "../../support/sandbox.ts";
import { type Call, finds, type Scripted, startScriptedModel } from "../../support/scripted-model.ts";
import { addSandbox } from "./tools.ts";

export const cart = (start: number) => `exports.total = (prices) => {
  let sum = 0;
  for (let i = ${start}; i < prices.length; i++) sum += prices[i];
  return sum;
};
`;
export const loop = (start: number) => cart(start).split("\n")[2];
export const BUG = { file: "cart.js", line: 3, title: "The first price is skipped", quote: loop(1), fix: loop(0) };

export const nodeTest = (body: string) => `const assert = require("node:assert");
const { test } = require("node:test");
const fs = require("node:fs");
const { total } = require("../cart.js");
test("adds every price", async (t) => {
  ${body}
});
`;
export const ASSERTION = "assert.equal(total([1, 2]), 3);";
export const proofOf = (body = ASSERTION, more = {}) => ({
  file: "test/total.test.js",
  content: nodeTest(body),
  command: ["node", "--test", "test/total.test.js"],
  ...more,
});

export const isProof = (call: Call) => call.text.startsWith("# Proof\n");
export const isProofCheck = (call: Call) => call.text.startsWith("# Cross-check of a test");

const SOUND = { "cart.js": cart(0), "test/cart.test.js": nodeTest("assert.equal(total([]), 0);") };

/** A repository with an uncommitted bug, and a model that finds it and answers each request for a proof with `state.test`. */
export async function openProject({
  before = SOUND as Files,
  after = { "cart.js": cart(1) } as Files,
  finding = BUG as typeof BUG | object,
} = {}) {
  const box = createSandbox(before);
  box.write(after);
  addSandbox(box);
  const state = {
    test: proofOf() as Scripted | ((call: Call) => Scripted),
    check: (_call: Call): Scripted | undefined => undefined,
  };
  const model = await startScriptedModel((call) => {
    if (isProof(call)) return typeof state.test === "function" ? state.test(call as never) : state.test;
    return call.stage === "cross-check" ? state.check(call) : finds(finding as typeof BUG)(call);
  });
  Object.assign(box.env, model.env, { QUORUM_CACHE: "false" });
  onTestFinished(() => {
    model.close();
    box.remove();
  });
  const prove = async (args: string[] = [], options?: RunOptions) =>
    (await box.report(["--prove", ...args], options)).report.findings[0];
  return { box, model, state, prove, asked: () => model.calls.filter(isProof) };
}
