import { execFile, execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { sandboxWithModel } from "../support/fixtures.ts";
import { BUNDLE } from "../support/sandbox.ts";

test("the library parses code and leaves V8's flags as they were", async () => {
  const { box } = await sandboxWithModel({ "a.ts": "export function a() { return 1; }\n" });
  box.write({ "a.ts": "export function a() { return 2; }\n" });
  // The tag is a hash of V8's version and flags.
  const program = `
    import { cachedDataVersionTag as tag } from "node:v8";
    const before = tag();
    const { findImpact } = await import(${JSON.stringify(pathToFileURL(join(BUNDLE, "index.js")).href)});
    const { symbols } = await findImpact();
    console.log(JSON.stringify([symbols.map(({ name }) => name), tag() === before]));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", program], {
    cwd: box.root,
    env: box.env,
  });
  expect(JSON.parse(String(printed))).toEqual([["a"], true]);
});

test("a program that handles a signal once outlives it, and gets its review", async () => {
  const { box } = await sandboxWithModel({ "a.ts": "export function a() { return 1; }\n" });
  box.write({ "a.ts": "export function a() { return 2; }\n" });
  const program = `
    const { review } = await import(${JSON.stringify(pathToFileURL(join(BUNDLE, "index.js")).href)});
    process.once("SIGTERM", () => console.log("handled"));
    const { status } = await review({ onProgress: ({ type }) => type === "start" && process.kill(process.pid) });
    console.log(status);`;
  const options = { cwd: box.root, env: box.env };
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", program], options);
  expect(stdout).toBe("handled\nreviewed\n");
});
