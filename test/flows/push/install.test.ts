import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { AGENTS } from "../../../src/reviewers/agents/agents.ts";
import { installArchive } from "../../../src/reviewers/ci/agents/install.ts";
import { sandbox } from "../../support/fixtures.ts";
import { isWindows } from "../../support/sandbox.ts";
import { serve } from "../../support/scripted-model.ts";
import { openShop, SHOP } from "./shop.ts";
import { standInAgents } from "./vendors.ts";

const CREDENTIALS = {
  "claude-code-oauth-token": "dummy-secret-of-claude",
  "grok-auth-json": '{"key": "dummy-secret"}',
};

/** The stand-in for npm can install Claude Code, and nothing else. */
async function shopWithNpm() {
  const shop = await openShop(undefined, { ...SHOP, ".npmrc": "registry=http://127.0.0.1:1/\n" });
  const { box } = shop;
  const agents = standInAgents(box);
  const record = join(box.folder, "npm.jsonl");
  box.addProgram(
    "npm",
    `const fs = require("node:fs"), args = process.argv.slice(2);
    fs.appendFileSync(${JSON.stringify(record)}, JSON.stringify({ args, env: process.env, cwd: process.cwd() }) + "\\n");
    if (!args.at(-1).includes("claude")) { console.error("npm error 503 Service Unavailable"); process.exit(1); }
    const bin = args[args.indexOf("--prefix") + 1] + "/bin";
    fs.mkdirSync(bin);
    fs.writeFileSync(bin + "/claude", "#!/usr/bin/env node\\n" + ${JSON.stringify(agents.script("claude"))}, { mode: 0o755 });`,
  );
  const installs = () =>
    (existsSync(record) ? readFileSync(record, "utf8").trim().split("\n") : []).map((line) => JSON.parse(line));
  return { ...shop, agents, installs };
}

test.skipIf(isWindows)(
  "a missing agent is installed once, pinned, away from the checkout and our credentials",
  async () => {
    const { box, push, commitBug, agents, installs } = await shopWithNpm();
    const cache = join(box.folder, "tools");
    const nodes = ["22.9.0", "22.11.0", "24.1.0"].map((version) => join(cache, "node", version, process.arch, "bin"));
    box.write(Object.fromEntries(nodes.map((folder) => [join(folder, "placeholder"), ""])));
    commitBug();
    box.commit({ "more.js": "more();\n" });
    const env = { RUNNER_TOOL_CACHE: cache, GITHUB_TOKEN: "dummy-token" };
    const { code, outputs, stdout, workspace } = await push({ ...CREDENTIALS, "node-version": "22" }, { env });

    expect([code, outputs["provider-successes"], outputs["provider-failures"]]).toEqual([0, "claude", "grok"]);
    expect(stdout).toMatch(/::warning::Cannot install Grok: .*503 Service Unavailable/);
    const pinned = [AGENTS.claude, AGENTS.grok].map(({ install }) => `${install.npm}@${install.version}`);
    expect(
      installs()
        .map(({ args }) => args.at(-1))
        .sort(),
    ).toEqual(pinned);
    expect(JSON.stringify(installs())).not.toContain("dummy");
    expect(JSON.stringify(installs())).not.toContain(workspace);
    expect([installs()[0], agents.runOf("claude")].map(({ env }) => env.PATH.split(":")[0])).toEqual([
      nodes[1],
      nodes[1],
    ]);
    expect(readdirSync(box.temp)).toEqual([]);
  },
);

test("nothing is installed for a skipped commit, or with install-cli-tools off", async () => {
  const { push, commitBug, installs } = await shopWithNpm();
  commitBug();
  expect((await push({ ...CREDENTIALS, "skip-message-patterns": "*" })).code).toBe(0);
  const { code, stdout, outputs } = await push({ ...CREDENTIALS, "install-cli-tools": false });
  expect([code, outputs["provider-failures"], installs()]).toEqual([1, "claude,grok", []]);
  expect(stdout).toContain("Claude Code was not found");
});

test.skipIf(!which.sync("tar", { nothrow: true }))(
  "an archive is unpacked only if it has the pinned checksum",
  async () => {
    const box = sandbox({ antigravity: "the program\n" });
    const bytes = execFileSync("git", ["archive", "--format=tar.gz", "HEAD"], { cwd: box.root, env: box.env });
    const server = await serve((_request, _body, response) => response.end(bytes));
    onTestFinished(server.close);
    const archive = {
      url: server.url,
      member: "antigravity",
      sha256: createHash("sha256").update(bytes).digest("hex"),
    };
    const tools = ["tar", "gzip"].flatMap((name) => which.sync(name, { nothrow: true }) ?? []);
    const env = { PATH: tools.map((path) => join(path, "..")).join(isWindows ? ";" : ":") };

    await expect(installArchive({ ...archive, sha256: "0" }, env, box.temp)).rejects.toThrow("pinned checksum");
    expect(readdirSync(box.temp)).toEqual([]);
    expect(readFileSync(await installArchive(archive, env, box.temp), "utf8")).toBe("the program\n");
  },
);
