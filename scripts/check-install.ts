// Installs the package outside the checkout, from `npm pack` and from a git URL, and uses the command and the library.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import which from "which";
import { createSandbox } from "../test/support/sandbox.ts";
import { finds, startScriptedModel } from "../test/support/scripted-model.ts";
import { ROOT } from "./bundle-code.ts";

const CONSUMER = `
import { findImpact, mergeFindings, type Report, review } from "quorum-review";
export const report: Promise<Report> = review({ staged: true, reviewers: ["checks"], effort: "low" });
// @ts-expect-error There is no such effort.
review({ effort: "heroic" });
export const others = [findImpact, mergeFindings];
`;

const model = await startScriptedModel(finds({ file: "a.ts", quote: "a - b", title: "Subtracts" }));
const box = createSandbox({
  "a.ts": "export const add = (a, b) => a + b;\n",
  "b.ts": 'import { add } from "./a";\nadd(1, 2);\n',
});
box.write({ "a.ts": "export const add = (a, b) => a - b;\n" });
Object.assign(box.env, model.env);
const npm = (cwd: string, ...args: string[]) =>
  execFileSync(which.sync("npm"), [...args, "--offline", "--no-audit", "--no-update-notifier"], {
    cwd,
    env: box.env,
    encoding: "utf8",
  });

try {
  const [{ filename, size }] = JSON.parse(npm(ROOT, "pack", "--json", "--pack-destination", box.folder));
  for (const [name, source] of Object.entries({
    pack: join(box.folder, filename),
    git: `git+${pathToFileURL(ROOT)}`,
  })) {
    const app = join(box.folder, name);
    box.write({
      [join(app, "package.json")]: '{"type": "module"}',
      [join(app, "use.js")]: 'import { review } from "quorum-review"; console.log(JSON.stringify(await review()));',
      [join(app, "types.ts")]: CONSUMER,
    });
    npm(app, "install", source);
    npm(app, "install", "--global", "--prefix", join(app, "global"), source);
    const runs = [
      await box.run(join(app, "global/bin/quorum"), ["--format", "json"]),
      await box.run(process.execPath, [join(app, "use.js")]),
    ];
    for (const { stdout, stderr } of runs) {
      const { status, findings, symbols } = JSON.parse(stdout || assert.fail(stderr));
      assert.deepEqual(
        [status, findings[0].title, symbols[0].callers],
        ["reviewed", "Subtracts", [{ file: "b.ts", line: 2 }]],
      );
    }
    const init = await box.run(join(app, "global/bin/quorum"), ["init"]);
    assert.match(init.stdout, /Copied Quorum's action/, init.stderr);
    rmSync(join(box.root, ".github"), { recursive: true });
    const tsc = join(dirname(fileURLToPath(import.meta.resolve("typescript/package.json"))), "bin", "tsc");
    const types = [
      "--types",
      "node",
      "--typeRoots",
      dirname(dirname(fileURLToPath(import.meta.resolve("@types/node/package.json")))),
    ];
    execFileSync(process.execPath, [tsc, "--noEmit", "--strict", "--module", "nodenext", ...types, "types.ts"], {
      cwd: app,
      stdio: "inherit",
    });
    console.log(`Installed from ${name}: the command, the library and its types work.`);
  }
  console.log(`The package is ${(size / 1e6).toFixed(1)} MB.`);
} finally {
  model.close();
  box.remove();
}
