import { onTestFinished } from "vitest";
import { createSandbox, type Files } from "./sandbox.ts";
import { type Script, startScriptedModel } from "./scripted-model.ts";

/** A sandbox that goes away with the test. `files` become its first commit. */
export function sandbox(files?: Files) {
  const box = createSandbox(files);
  onTestFinished(box.remove);
  return box;
}

export async function scriptedModel(script?: Script) {
  const model = await startScriptedModel(script);
  onTestFinished(model.close);
  return model;
}

/** A sandbox whose runs have the scripted model as their reviewer. */
export async function sandboxWithModel(files?: Files, script?: Script) {
  const box = sandbox(files);
  const model = await scriptedModel(script);
  Object.assign(box.env, model.env);
  return { box, model };
}
