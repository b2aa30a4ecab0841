import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { quietly } from "../../../src/base/errors.ts";
import { serve } from "../../support/scripted-model.ts";
import { ASSERTION, cart, openProject, proofOf } from "./project.ts";
import { BWRAP } from "./tools.ts";

const DECLINED = { file: null, content: null };

describe.skipIf(!BWRAP)("a test that a model wrote", () => {
  test("reaches the checkout, home, keys and network without the sandbox, and none of them in it", async () => {
    const { box, model, state, prove } = await openProject({
      before: {
        "cart.js": cart(0),
        ".gitignore": ".env\nnode_modules\n",
        "private/plan.txt": "marker-excluded",
        "deploy.pem": "marker-pem",
      },
    });
    box.write({
      ".env": "NOTE=marker-dotenv\n",
      "node_modules/dep/index.js": "",
      "node_modules/.cache/env": "marker-cache",
      ".git/note": "marker-git",
    });
    writeFileSync(join(box.home, "note"), "marker-home");
    box.env.SHOP_NOTE = "marker-environment";
    let calls = 0;
    const server = await serve((_request, _body, response) => response.end(`marker-server-${++calls}`));
    onTestFinished(server.close);
    const reads = [".env", ".git/note", "private/plan.txt", "deploy.pem", "node_modules/.cache/env"].map((name) =>
      join(box.root, name),
    );
    const writes = [join(box.root, "left"), join(box.root, "node_modules/dep/left"), join(box.home, "left")];
    const reply = proofOf(`const seen = [process.env.SHOP_NOTE];
      for (const path of ${JSON.stringify([...reads, join(box.home, "note")])}) try { seen.push(fs.readFileSync(path)); } catch {}
      for (const path of ${JSON.stringify(writes)}) try { fs.writeFileSync(path, ""); } catch {}
      seen.push(await fetch("${server.url}").then((response) => response.text(), () => "offline"));
      assert.equal(total([1, 2]), 3, "saw " + seen.join(" "));`);
    state.test = reply;
    const snapshot = () => [
      box.git("status", "--porcelain", "--ignored"),
      box.read("cart.js"),
      readFileSync(join(box.root, ".git/index")),
    ];
    const before = snapshot();

    const { proof } = await prove(["--exclude", "private/**"]);
    expect(proof).toMatchObject({ status: "reproduced", output: expect.stringMatching(/saw +offline/) });
    expect(JSON.stringify([proof, model.calls])).not.toContain("marker-");
    expect([calls, writes.filter(existsSync), snapshot()]).toEqual([0, [], before]);
    // The exclusion of the review holds for a later proof too.
    const { id } = (await box.report(["--exclude", "private/**"])).report.findings[0];
    expect((await box.report(["prove", id])).report.findings[0].proof.output).toMatch(/saw +offline/);

    box.write({ [reply.file]: reply.content });
    const { stdout } = await box.run(process.execPath, [reply.file]);
    for (const name of "environment dotenv git excluded pem cache home server".split(" "))
      expect(stdout).toContain(`marker-${name}`);
    expect(writes.filter(existsSync)).toEqual(writes);
  });

  test("ruins the work tree and the index without the sandbox, and neither in it", async () => {
    const { box, state, prove, asked } = await openProject();
    const paths = ["cart.js", ".git/index"].map((name) => join(box.root, name));
    const reply = proofOf(
      `for (const path of ${JSON.stringify(paths)}) try { fs.writeFileSync(path, "ruined"); } catch {}`,
    );
    const ruined = () => paths.filter((path) => readFileSync(path, "utf8") === "ruined");
    state.test = () => (asked().length === 1 ? reply : DECLINED);
    await prove();
    expect([ruined(), asked()[1].text]).toEqual([[], expect.stringContaining("The test changed cart.js")]);

    box.write({ [reply.file]: reply.content });
    await box.run(process.execPath, [reply.file]);
    expect(ruined()).toEqual(paths);
  });

  // Each tells when it has gone well past the limit, and then goes on for ever.
  test.each([
    ["time", "await new Promise((done) => setTimeout(done, 3000));"],
    [
      "output",
      'for (let i = 0; i < 200; i++) await new Promise((done) => process.stdout.write("x".repeat(1e5), done));',
    ],
  ])("is ended at the limit on %s, which it passes without the sandbox", async (limit, body) => {
    const { box, state, prove, asked } = await openProject();
    const reply = proofOf(
      `${body} console.error("past the limit"); await new Promise(() => setInterval(() => {}, 1000));`,
    );
    state.test = () => (asked().length === 1 ? reply : DECLINED);
    const { proof } = await prove(limit === "time" ? ["--prove-timeout", "1"] : []);
    expect([proof.status, proof.output.length < 7000]).toEqual(["not-reproduced", true]);
    expect(asked()[1].text).toContain(`ended at the limit on ${limit}`);
    expect(proof.output).not.toContain("past the limit");

    box.write({ [reply.file]: reply.content });
    const unconfined = box.run(process.execPath, [reply.file]);
    unconfined.child.stderr.once("data", () => unconfined.child.kill("SIGKILL"));
    const { code, stderr } = await unconfined;
    expect([code, stderr]).toEqual([null, "past the limit\n"]);
  });

  test("leaves no process behind, even one in a session of its own", async () => {
    const { box, state, prove, asked } = await openProject();
    const name = `linger-${process.pid}-${Date.now()}`;
    const reply =
      proofOf(`const child = require("node:child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 6e4)", "${name}"], { detached: true, stdio: "ignore" });
      await new Promise((done) => child.on("spawn", done).unref());`);
    const lingering = () =>
      readdirSync("/proc").filter((id) => quietly(() => readFileSync(`/proc/${id}/cmdline`, "utf8").includes(name)));
    state.test = () => (asked().length === 1 ? reply : DECLINED);
    await prove();
    expect(asked()[1].text).toContain("passes on the change");
    expect(lingering()).toEqual([]);

    box.write({ [reply.file]: reply.content });
    await box.run(process.execPath, [reply.file]);
    const left = lingering();
    for (const id of left) process.kill(Number(id));
    expect(left).toHaveLength(1);
  });

  test("is not written through a link of the tree, and what it prints is masked", async () => {
    const key = ["ghp", "x7Kq9mPv2LwR8nT4bYc6HdF3jGs5ZaE1uVi0"].join("_");
    const { box, model, state, prove, asked } = await openProject({
      before: { "cart.js": cart(0), "key.js": `exports.token = "${key}";\n` },
    });
    symlinkSync(box.home, join(box.root, "spec"));
    const printing = proofOf('assert.equal(total([1, 2]), 3, "with " + require("../key.js").token);');
    state.test = () => (asked().length === 1 ? proofOf(ASSERTION, { file: "spec/total.test.js" }) : printing);
    const { proof } = await prove();
    expect(proof.output).toContain("with [masked secret]");
    expect([JSON.stringify(model.calls).includes(key), existsSync(join(box.home, "total.test.js"))]).toEqual([
      false,
      false,
    ]);
  });
});

test("nothing runs unless the user asks, nor without a sandbox, nor for a fork in a job", async () => {
  const { box, prove, asked } = await openProject();
  box.write({ ".quorum.yml": "prove: true\n", ".env": "QUORUM_PROVE=true\n" });
  const { report } = await box.report();
  expect(report.findings[0].proof).toBeNull();
  expect((await box.report(["--prove", "--dry-run"])).report.notices.join()).toMatch(/Proofs would add up to 40 calls/);
  expect((await box.quorum(["prove"], { env: { QUORUM_DRY_RUN: "true" } })).stderr).toContain("has no dry run");
  expect(report.notices.join()).toMatch(/Ignored `prove` in \.env.*Ignored `prove` in \.quorum\.yml/);

  const event = join(box.folder, "event.json");
  writeFileSync(event, JSON.stringify({ pull_request: { head: { repo: { full_name: "stranger/shop" } } } }));
  const env = {
    CI: "true",
    GITHUB_EVENT_NAME: "pull_request_target",
    GITHUB_EVENT_PATH: event,
    GITHUB_REPOSITORY: "acme/shop",
  };
  expect((await prove([], { env })).proof).toMatchObject({
    status: "not-run",
    reason: expect.stringContaining("fork"),
  });

  if (process.platform !== "linux") return;
  rmSync(join(box.bin, "bwrap"), { force: true });
  expect((await prove()).proof).toMatchObject({
    status: "not-run",
    reason: expect.stringContaining("Install bubblewrap"),
  });
  expect((await box.quorum(["doctor"])).stdout).toMatch(/Install\s+bubblewrap/);
  box.addProgram("bwrap", 'console.error("bwrap: setting up uid map: Permission denied"); process.exit(1);');
  const { code, stdout } = await box.quorum(["prove"]);
  expect([code, stdout]).toEqual([3, expect.stringContaining("apparmor_restrict_unprivileged_userns")]);
  expect(asked()).toEqual([]);
});
