import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { finds, reply } from "../../support/scripted-model.ts";
import { BUG, COMMIT, callHook, FAULTY, FIXED, faultyWork, idIn, SECRET } from "./agent.ts";

async function hook(box, host: string, event: object, cwd = ".") {
  const { stdout, code } = await box.quorum(["hook", host], { input: JSON.stringify(event), cwd });
  expect(code).toBe(0);
  return JSON.parse(stdout || "{}");
}
const stop = (box, session_id = "one") => hook(box, "claude", { hook_event_name: "Stop", session_id, cwd: box.root });

test("an agent is sent back until its work is mended, and unchanged work costs no call", async () => {
  const { box, model } = await faultyWork();
  expect(await stop(box)).toMatchObject({ decision: "block", reason: expect.stringContaining(BUG.title) });
  box.write({ "total.ts": FIXED });
  expect(await stop(box)).toEqual({ systemMessage: expect.stringContaining("Reviewed by") });
  const calls = model.calls.length;
  expect([await stop(box), await stop(box, "two")]).toEqual([{}, {}]);
  box.commit();
  expect(await stop(box)).toEqual({});
  expect(await hook(box, "claude", { hook_event_name: "Stop", cwd: box.home })).toEqual({});
  expect(model.calls).toHaveLength(calls);
});

test("a turn ends after max-reviews whatever the agent does, and that passes no commit", async () => {
  const { box } = await faultyWork();
  box.env.QUORUM_ON_ERROR = "deny";
  const answers = [];
  for (const name of ["a.ts", "b.ts", "c.ts"]) {
    box.commit();
    box.write({ [name]: SECRET });
    answers.push(await stop(box));
  }
  expect(answers.map(({ decision }) => decision)).toEqual(["block", "block", undefined]);
  expect(answers[2].systemMessage).toContain("Still open");
  box.git("add", "-A");
  expect((await box.quorum(["hook", "git"])).code).toBe(1);
  box.write({ "c.ts": FIXED });
  box.env.QUORUM_REVIEWERS = "command:no-such-program";
  expect(await stop(box)).toEqual({ systemMessage: expect.stringContaining("NOT reviewed") });
});

test("Cursor is answered in its own words, from the folder of its settings", async () => {
  const { box } = await faultyWork();
  const cursor = (event) =>
    hook(box, "cursor", { conversation_id: "one", workspace_roots: [box.root], ...event }, box.home);
  const shell = (command) => cursor({ hook_event_name: "beforeShellExecution", command, cwd: "" });
  expect(await shell("git status")).toEqual({});
  expect(await shell(COMMIT)).toMatchObject({ permission: "deny", agent_message: expect.stringContaining(BUG.title) });
  expect(await cursor({ hook_event_name: "stop", status: "aborted" })).toEqual({});
  expect((await cursor({ hook_event_name: "stop", status: "completed" })).followup_message).toContain(BUG.title);
  box.write({ "total.ts": FIXED });
  expect(await shell(COMMIT)).toEqual({ user_message: expect.stringContaining("Reviewed by") });
});

test("block-on sets what blocks, but lifts neither a secret nor a block that stands", async () => {
  const { box } = await faultyWork(({ stage }) =>
    stage === "review" ? reply({ ...BUG, severity: "warning" }) : undefined,
  );
  const commit = (session: string, QUORUM_BLOCK_ON?: string) =>
    callHook(box, COMMIT, { session, env: { QUORUM_BLOCK_ON } });
  expect(await commit("one", "critical")).toMatchObject({
    feedback: undefined,
    told: expect.stringContaining(BUG.title),
  });
  expect((await commit("two")).feedback).toContain(BUG.title);
  expect((await commit("two", "never")).feedback).toContain(BUG.title);
  box.write({ "token.ts": SECRET });
  expect((await commit("three", "never")).feedback).toContain("1 problem");
});

async function withRemote() {
  const { box, model } = await faultyWork();
  box.git("init", "-q", "--bare", "../remote.git");
  box.git("remote", "add", "origin", "../remote.git");
  box.git("push", "-q", "origin", "main");
  const sent = () =>
    model.calls
      .splice(0)
      .filter(({ stage }) => stage === "review")
      .map(({ text }) => text);
  return { box, model, sent, push: (...args: string[]) => box.run("git", ["push", "origin", ...args]) };
}

test("a push is reviewed for what it adds: new branches, tags, merges, force pushes and deletions", async () => {
  const { box, sent, push } = await withRemote();
  const [path, own] = [join(box.root, ".git/hooks/pre-push"), "#!/bin/sh\ncat >../refs\n"];
  box.write({ [path]: own });
  chmodSync(path, 0o755);
  await box.quorum(["setup", "git", "--pre-push"]);
  box.git("checkout", "-qb", "topic");
  box.commit();
  box.git("tag", "-am", "First", "v1");
  expect(await push("topic", "v1")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("blocked this push: 1 problem"),
  });
  expect(sent()).toHaveLength(1);
  expect((await push("v1")).code).toBe(1);
  box.commit({ "total.ts": FIXED });
  expect((await push("topic")).code).toBe(0);
  expect(box.read("../refs")).toMatch(/^refs\/heads\/topic \w+ refs\/heads\/topic 0+\n$/);

  box.git("checkout", "-q", "main");
  box.commit({ "theirs.ts": "export const theirs = 1;\n" });
  await push("main", "--no-verify");
  box.git("checkout", "-q", "topic");
  box.git("merge", "-q", "--no-edit", "main");
  box.commit({ "ours.ts": "export const ours = 1;\n" });
  sent();
  await push("topic");
  expect(
    sent().map((text) => ["ours", "theirs", "total"].filter((name) => text.includes(`+ export const ${name}`))),
  ).toEqual([["ours"]]);

  box.write({ "total.ts": FAULTY });
  box.git("commit", "-qam", "Again", "--amend");
  expect((await push("--force", "topic")).code).toBe(1);
  sent();
  for (const refs of [["main:refs/heads/copy"], [":topic"], ["main"]]) expect((await push(...refs)).code).toBe(0);
  expect(sent()).toEqual([]);
  await box.quorum(["teardown", "git"]);
  expect([box.read(path), existsSync(join(box.root, ".git/hooks/pre-commit"))]).toEqual([own, false]);
});

test("a push is blocked for a secret that a merge added itself, not for one that it brought from the remote", async () => {
  const { box, push } = await withRemote();
  box.git("switch", "-qc", "topic");
  box.commit({ "total.ts": FIXED });
  box.git("switch", "-q", "main");
  box.commit({ "theirs.ts": SECRET.replace("k3J", "z8P") });
  await push("main");
  await box.quorum(["setup", "git", "--pre-push"]);
  box.git("switch", "-q", "topic");
  box.git("merge", "--no-commit", "main");
  box.commit({ "ours.ts": SECRET });
  box.commit({ "ours.ts": null, "theirs.ts": null });
  expect(await push("topic")).toMatchObject({ code: 1, stderr: expect.stringMatching(/1 problem.*ours.ts:1/s) });
});

test("a bare `quorum hook git` sees every ref of a push, and a secret that a later commit took out", async () => {
  const { box, push } = await withRemote();
  box.addProgram(
    "quorum",
    `require(${JSON.stringify(join(import.meta.dirname, "../../../.scratch/dist/quorum.cjs"))})`,
  );
  box.write({ ".git/hooks/pre-push": "#!/bin/sh\nquorum hook git\n" });
  chmodSync(join(box.root, ".git/hooks/pre-push"), 0o755);
  box.git("checkout", "-qb", "faulty");
  box.commit();
  box.git("checkout", "-qb", "leaky", "main");
  const leak = box.commit({ "token.ts": SECRET });
  box.commit({ "token.ts": "export const token = process.env.TOKEN;\n" });
  const { code, stderr } = await push("faulty", "leaky");
  expect(code).toBe(1);
  expect(stderr).toMatch(
    new RegExp(`faulty: Quorum blocked[^]*leaky: Quorum blocked[^]*Commit ${leak.slice(0, 8)} adds it`),
  );
  await box.quorum(["dismiss", idIn(stderr), "--reason", "It is meant so"]);
  expect((await push("faulty")).code).toBe(0);
  box.git("reset", "--soft", "main");
  box.commit();
  expect((await push("leaky")).code).toBe(0);
});

test("a dismissal that is taken back sends the agent back again", async () => {
  const { box } = await faultyWork();
  const id = idIn((await stop(box)).reason);
  await box.quorum(["dismiss", id, "--reason", "It is meant so"]);
  expect([(await stop(box)).decision, await stop(box)]).toEqual([undefined, {}]);
  await box.quorum(["dismiss", "--undo", id]);
  expect(await stop(box)).toMatchObject({ decision: "block", reason: expect.stringContaining(BUG.title) });
});

test("a model's silence clears a finding only once its file is edited", async () => {
  const { box, model } = await faultyWork();
  expect((await callHook(box)).feedback).toContain(BUG.title);
  model.script = () => undefined;
  box.write({ "other.ts": "export const other = 1;\n" });
  expect((await callHook(box)).feedback).toContain(BUG.title);
  box.write({ "total.ts": FIXED });
  const { feedback, told } = await callHook(box);
  expect([feedback, told]).toEqual([undefined, expect.not.stringContaining(BUG.title)]);
});

test("a finding in a caller stays until the code that it calls is edited", async () => {
  const use = { "use.ts": 'import { total } from "./total.ts";\n\npay(total(1, 2));\n', "total.ts": FIXED };
  const { box, model } = await faultyWork(
    finds({ ...BUG, file: "use.ts", line: 3, quote: "pay(total(1, 2));", fix: null }),
    use,
  );
  box.env.QUORUM_MAX_REVIEWS = "5";
  expect((await callHook(box)).feedback).toContain("use.ts:3");
  model.script = () => undefined;
  box.write({ "other.ts": "export const other = 1;\n" });
  expect((await callHook(box)).feedback).toContain("use.ts:3");
  box.write({ "total.ts": FIXED.replace("a + b", "b + a") });
  expect((await callHook(box)).feedback).toBeUndefined();
});

test("a rebase clears no finding of a blocked push, and an edit does", async () => {
  const { box, model, push } = await withRemote();
  await box.quorum(["setup", "git", "--pre-push"]);
  box.git("checkout", "-qb", "topic");
  box.commit();
  expect((await push("topic")).code).toBe(1);
  model.script = () => undefined;
  box.git("checkout", "-q", "main");
  box.commit({ "theirs.ts": "export const theirs = 1;\n" });
  await push("main", "--no-verify");
  box.git("rebase", "-q", "main", "topic");
  expect(await push("topic")).toMatchObject({ code: 1, stderr: expect.stringContaining(BUG.title) });
  box.commit({ "total.ts": FIXED });
  expect((await push("topic")).code).toBe(0);
});

test("a push that skipped the hook leaves neither its count nor its findings to the next", async () => {
  const { box, push } = await withRemote();
  await box.quorum(["setup", "git", "--pre-push"]);
  box.commit();
  expect([(await push("main")).code, (await push("main")).code]).toEqual([1, 1]);
  await push("main", "--no-verify");
  box.commit({ "total.ts": `${FAULTY}\n${FAULTY}` });
  expect((await push("main")).code).toBe(1);
  await push("main", "--no-verify");
  box.commit({ "other.ts": "export const other = 1;\n" });
  expect(await push("main")).toMatchObject({ code: 0, stderr: expect.not.stringContaining(BUG.title) });
});

test.each(["a pull", "an amendment"])("%s clears no finding of a blocked commit", async (step) => {
  const { box, model } = await faultyWork();
  expect((await callHook(box)).feedback).toContain(BUG.title);
  model.script = () => undefined;
  if (step === "a pull") {
    box.write({ "theirs.ts": "export const theirs = 1;\n" });
    box.git("add", "theirs.ts");
    box.git("commit", "-qm", "Theirs");
  }
  expect((await callHook(box, step === "a pull" ? COMMIT : `${COMMIT} --amend`)).feedback).toContain(BUG.title);
});

test("a team's dismissal that the new base has lifts the block", async () => {
  const { box } = await faultyWork();
  const id = idIn((await callHook(box)).feedback);
  await box.quorum(["dismiss", id, "--team", "--reason", "It is meant to subtract"]);
  box.git("add", ".quorum");
  box.git("commit", "-qm", "Dismiss");
  expect(await callHook(box)).toMatchObject({
    feedback: undefined,
    told: expect.stringContaining("meant to subtract"),
  });
});

test("a finding does not block the rest of a push once its own commit is out", async () => {
  const { box, push } = await withRemote();
  await box.quorum(["setup", "git", "--pre-push"]);
  const long = FAULTY + "// More.\n".repeat(40);
  box.commit({ "total.ts": long });
  box.commit({ "total.ts": `${long}export const more = 1;\n` });
  expect((await push("main")).code).toBe(1);
  await push("HEAD~1:main", "--no-verify");
  expect((await push("main")).code).toBe(0);
});

test("a pull that edits another part of its file clears no finding", async () => {
  const filler = "// More.\n".repeat(40);
  const { box, model } = await faultyWork(finds({ ...BUG, line: 41 }), { "total.ts": filler });
  box.write({ "total.ts": filler + FAULTY });
  expect((await callHook(box)).feedback).toContain("total.ts:41");
  model.script = () => undefined;
  const theirs = `export const theirs = 1;\n${filler}`;
  box.commit({ "total.ts": theirs });
  box.write({ "total.ts": theirs + FAULTY });
  expect((await callHook(box)).feedback).toContain("total.ts:42");
});

test("a finding outside the change that no call leads to stays until a reviewed file is edited", async () => {
  const claim = { ...BUG, file: "README.md", line: 1, quote: "# Shop", fix: null };
  const { box, model } = await faultyWork(({ stage }) => (stage === "review" ? reply(claim) : undefined));
  box.env.QUORUM_MAX_REVIEWS = "5";
  expect((await callHook(box)).feedback).toContain("README.md:1");
  model.script = () => undefined;
  box.write({ "other.ts": "export const other = 1;\n" });
  expect((await callHook(box)).feedback).toContain("README.md:1");
  box.write({ "total.ts": FIXED });
  expect((await callHook(box)).feedback).toBeUndefined();
});
