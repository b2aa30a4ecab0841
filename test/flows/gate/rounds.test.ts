import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { reply, verdicts } from "../../support/scripted-model.ts";
import { BUG, COMMIT, callHook, FAULTY, FIXED, faultyWork, idIn, SECRET } from "./agent.ts";

test("after two blocks the commit goes through, unchanged retries make no call, and a commit restarts the count", async () => {
  const { box, model } = await faultyWork();
  expect((await callHook(box)).feedback).toBeDefined();
  const calls = model.calls.length;
  expect((await callHook(box)).feedback).toContain(BUG.title);
  const third = await callHook(box);
  expect(third.feedback).toBeUndefined();
  expect(third.told).toMatch(/after 2 blocks\. Still open:\n.*total\.ts:1/);
  expect(model.calls).toHaveLength(calls);

  box.commit({ "total.ts": FIXED });
  box.write({ "total.ts": FAULTY });
  expect((await callHook(box)).feedback).toBeDefined();
});

test("a second round asks about the earlier finding and the fix, and not about the other files", async () => {
  const { box, model } = await faultyWork();
  box.write({ "other.ts": "export const untouchedSince = 1;\n" });
  await callHook(box);
  box.write({ "total.ts": FIXED });
  model.calls.length = 0;
  model.script = () => undefined;
  expect((await callHook(box)).answer).toEqual({ systemMessage: "Quorum: Reviewed by openai-compatible:one." });
  expect(model.calls).toHaveLength(1);
  expect(model.calls[0].text).toContain(BUG.title);
  expect(model.calls[0].text).toContain("a + b");
  expect(model.calls[0].text).not.toContain("untouchedSince");
});

test.each([
  ["warning", "confirmed", true],
  ["warning", "unsure", false],
  ["critical", "unsure", true],
  ["info", "confirmed", false],
])("a %s finding whose cross-check is %s blocks: %s", async (severity, verdict, blocks) => {
  const { box } = await faultyWork(({ stage, text }) =>
    stage === "review" ? reply({ ...BUG, severity }) : verdicts(text, { verdict }),
  );
  const { feedback, told } = await callHook(box);
  expect(feedback !== undefined).toBe(blocks);
  expect(told).toContain(BUG.title);
});

test.each([
  ["secret", SECRET],
  ["conflict marker", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n"],
])("no count lets a %s through, and the user alone is told how to dismiss it", async (_, text) => {
  const { box } = await faultyWork(() => "I cannot answer.");
  box.write({ "total.ts": text });
  box.env.QUORUM_MAX_REVIEWS = "0";
  const { feedback, told } = await callHook(box);
  expect(feedback).toContain("stop and ask");
  expect(feedback).not.toMatch(/k3Jx9Q|dismiss|\[id |no-verify/);
  expect(told).toContain("dismiss ID --reason");

  await box.quorum(["dismiss", idIn(told)]);
  expect(await callHook(box)).toMatchObject({ feedback, told: expect.stringContaining("repeat it with --reason") });
  await box.quorum(["dismiss", idIn(told), "--reason", "It is only a test."]);
  expect((await callHook(box)).answer).toEqual({
    systemMessage: expect.stringMatching(/Dismissed: total\.ts:1.*Reason: It is only a test\./),
  });
});

test("the command in the feedback dismisses a finding, and the user is shown the reason", async () => {
  const { box } = await faultyWork();
  const { feedback = "" } = await callHook(box);
  await box.quorum(["dismiss", idIn(feedback)]);
  expect((await callHook(box)).feedback, "without a reason").toBeDefined();

  box.env.QUORUM_MAX_REVIEWS = "5";
  const command =
    feedback
      .split("\n")
      .at(-1)
      ?.replace(" ID ", ` ${idIn(feedback)} `) ?? "";
  expect((await box.run("sh", ["-c", command.replace("why it is wrong", "Refunds are negative.")])).code).toBe(0);
  const after = await callHook(box);
  expect(after.feedback).toBeUndefined();
  expect(after.told).toMatch(/Dismissed: total\.ts:1.*Reason: Refunds are negative\./);
});

test("settings loosened between rounds do not let the commit through, and the user hears of it", async () => {
  const { box } = await faultyWork();
  await callHook(box);
  box.write({ [join(box.home, ".config/quorum/config.yml")]: "max-reviews: 0\nexclude: [total.ts]\n" });
  const { feedback, told } = await callHook(box);
  expect(feedback).toContain(BUG.title);
  expect(told).toContain("settings have changed");
});

test("two agents at once in two worktrees, and a third in the first, each have their own count", async () => {
  const { box } = await faultyWork();
  const cwd = join(box.folder, "second");
  box.git("worktree", "add", "-q", cwd);
  box.write({ [join(cwd, "total.ts")]: FAULTY });
  const blocked = async (...agents: object[]) =>
    (await Promise.all(agents.map((agent) => callHook(box, COMMIT, agent)))).map(({ feedback }) => Boolean(feedback));

  expect(await blocked({})).toEqual([true]);
  expect(await blocked({}, { cwd })).toEqual([true, true]);
  expect(await blocked({}, { cwd }, { session: "two" })).toEqual([false, true, true]);
  box.commit();
  expect(await blocked({ cwd })).toEqual([false]);
});

test("a command that edits and commits is blocked once, and then never looks reviewed", async () => {
  const { box, model } = await faultyWork(() => undefined);
  const command = `echo x > late.ts && ${COMMIT}`;
  expect((await callHook(box, command)).feedback).toMatch(/changes `late\.ts` first.*in a command of its own/);
  expect(model.calls).toEqual([]);
  expect((await callHook(box, command)).answer).toEqual({ systemMessage: expect.stringContaining("NOT reviewed") });
  expect((await callHook(box, command, { env: { QUORUM_ON_ERROR: "deny" } })).feedback).toContain("of its own");
  box.write({ "token.ts": SECRET });
  expect((await callHook(box, command)).feedback).toContain("token.ts:1");
});

test("damaged rounds cost one more review", async () => {
  const { box } = await faultyWork();
  await callHook(box);
  const folder = join(box.root, ".git/quorum/gate");
  box.write({ [join(folder, readdirSync(folder)[0], "rounds.json")]: "{" });
  expect((await callHook(box)).feedback).toContain(BUG.title);
});

test.each([
  ["a reset", "git add -A && git reset --hard", "total.ts"],
  ["a stash", "git stash -u", "total.ts"],
  ["a change of branch", "git checkout -b other", "total.ts"],
  ["deleting the file", "rm total.ts", "sum.ts"],
])("another faulty change after %s gets a count of its own", async (_, abandon, file) => {
  const { box, model } = await faultyWork();
  await callHook(box);
  await callHook(box);
  await box.run("sh", ["-c", abandon]);
  box.write({ [file]: `// Another try.\n${FAULTY}` });
  model.script = ({ stage }) => (stage === "review" ? reply({ ...BUG, file }) : undefined);
  expect((await callHook(box)).feedback).toContain(`${file}:2`);
});

test("the count goes on through a failed fix, and through a reset that leaves the same change", async () => {
  const { box } = await faultyWork();
  await callHook(box);
  box.write({ "total.ts": `// Another try.\n${FAULTY}` });
  expect((await callHook(box)).feedback).toBeDefined();
  box.git("reset");
  expect((await callHook(box)).told).toContain("after 2 blocks");
});

test("blocks over a secret do not use up the count", async () => {
  const { box } = await faultyWork();
  box.write({ "total.ts": FAULTY + SECRET });
  await callHook(box);
  await callHook(box);
  box.write({ "total.ts": FAULTY });
  expect((await callHook(box)).feedback).toContain(BUG.title);
});
