import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { withForesight } from "../../../src/flows/gate/hook/foresee.ts";
import { sandbox } from "../../support/fixtures.ts";
import type { Sandbox } from "../../support/sandbox.ts";

/** Two commits, and on top of them every state that a file can be in. */
export function workInProgress() {
  const names = ["edited.ts", "staged.ts", "both.ts", "deleted.ts", "clean.ts", "src/a.ts", "src/b.js", "lib/c.ts"];
  const box = sandbox({ ...Object.fromEntries(names.map((name) => [name, `${name}\n`])), ".gitignore": "*.log\n" });
  box.commit({ "second.ts": "second\n", "my dir/ü file.ts": "one\n", "app/[id]/(group)/page.ts": "one\n" }, "Second");
  box.write({ "staged.ts": "staged\n", "both.ts": "staged half\n", "added.ts": "added\n" });
  box.git("add", "-A");
  box.write({
    ...{ "edited.ts": "edited\n", "both.ts": "whole\n", "deleted.ts": null, "src/a.ts": "edited a\n" },
    ...{ "new.ts": "new\n", "src/new.ts": "new\r\nin src\r\n", ".hidden.ts": "hidden\n", "-dash.md": "dash\n" },
    ...{ "my dir/ü file.ts": "two\n", "app/[id]/(group)/page.ts": "two\n", "debug.log": "ignored\n" },
  });
  return box;
}

/** Every file below the folder, `.git` included. */
export const snapshot = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => `${path} ${createHash("sha1").update(readFileSync(path)).digest("hex")}`);

export const foresee = (box: Sandbox, command: string, cwd = box.root) =>
  withForesight({ command, cwd, env: box.env }, async (foresight) => foresight);

const commitsMade = (box: Sandbox) =>
  existsSync(join(box.root, ".git/logs/HEAD")) ? box.read(".git/logs/HEAD").split("\tcommit").length : 0;

/** Foresees the command, then has bash run it, and compares. Returns the commit as it was foreseen. */
export async function expectForeseen(box: Sandbox, command: string) {
  const [before, files] = [commitsMade(box), snapshot(box.root)];
  const { commits, doubt } = await foresee(box, command);
  expect(snapshot(box.root), "nothing was touched").toEqual(files);
  expect(doubt).toBeUndefined();

  await box.run("bash", ["-c", command], { env: { GIT_EDITOR: "true" } });
  const isMade = commitsMade(box) > before;
  expect(
    commits.map(({ tree }) => tree),
    command,
  ).toEqual(isMade ? [box.git("rev-parse", "HEAD^{tree}")] : []);
  return commits[0];
}
