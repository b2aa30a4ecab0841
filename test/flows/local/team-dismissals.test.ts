import { expect, test } from "vitest";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { finds } from "../../support/scripted-model.ts";

const FILE = ".quorum/dismissals.yml";
const REASON = "Our proxy overwrites that header.";
const route = (name: string) => `export function ${name}(request) {\n  return request.headers["x-forwarded-for"];\n}\n`;
const spoofed = (file: string) => ({
  ...{ file, line: 2, quote: '  return request.headers["x-forwarded-for"];' },
  title: "Trusts the spoofable X-Forwarded-For header",
});

async function reviewed() {
  const { box, model } = await sandboxWithModel({}, finds(spoofed("api/a.js"), spoofed("web/b.js")));
  box.env.QUORUM_IMPACT = "false";
  box.write({ "api/a.js": route("a") });
  const review = async (...args: string[]) => (await box.report(args)).report;
  const dismiss = (id: string, reason = REASON) => box.quorum(["dismiss", id, "--team", "--reason", reason]);
  const commitFile = () => [box.git("add", ".quorum"), box.git("commit", "-qm", "Dismiss")];
  return { box, model, review, dismiss, commitFile, id: (await review()).findings[0].id };
}

test("an entry holds once it is in the base, informs the cross-check elsewhere, and can be taken back", async () => {
  const { box, model, review, dismiss, commitFile, id } = await reviewed();
  expect((await dismiss(id, " ")).stderr).toContain("needs a reason");
  await dismiss(id);
  expect(box.read(FILE)).toContain(`    reason: ${REASON}\n`);
  box.git("add", ".quorum");
  for (const args of [[], ["--unstaged"], ["--whole", "api"]]) expect((await review(...args)).findings).toHaveLength(1);
  commitFile();
  expect((await review("--branch", "--base", "HEAD~")).findings).toHaveLength(1);

  box.write({ "api/a.js": `// Moved.\n${route("a")}`, "web/b.js": route("b") });
  expect(await review()).toMatchObject({
    findings: [{ file: "web/b.js" }],
    dropped: [{ id, cause: "dismissed", reason: expect.stringContaining(REASON) }],
  });
  expect(model.calls.at(-1)).toMatchObject({ stage: "cross-check", text: expect.stringContaining(REASON) });
  await review("--exclude", "api", "--no-cache");
  expect(model.calls.at(-1)).toMatchObject({ stage: "cross-check", text: expect.not.stringContaining(REASON) });

  const whole = box.read(FILE);
  box.write({ [FILE]: `${whole}<<<<<<< HEAD\n=======\n>>>>>>> other\n` });
  const { dropped, notices } = await review();
  expect([dropped, notices.join()]).toEqual([[], expect.stringContaining(`${FILE} holds a merge conflict at line`)]);
  expect((await dismiss(id)).stderr).toContain("merge conflict");

  box.write({ [FILE]: whole });
  expect((await box.quorum(["dismiss", "--undo", id])).stderr).toContain("--undo --team");
  await box.quorum(["dismiss", "--undo", "--team", id]);
  expect((await review()).findings).toHaveLength(2);
});

test("two branches that each create the file merge", async () => {
  const { box, review, dismiss, commitFile, id } = await reviewed();
  box.git("switch", "-qc", "one");
  await dismiss(id);
  commitFile();
  box.git("switch", "-q", "main");
  box.write({ "web/b.js": route("b") });
  // A local dismissal can be shared, though later reviews no longer list its finding.
  const [local] = (await review("web")).findings;
  await box.quorum(["dismiss", local.id]);
  await review("web");
  await dismiss(local.id);
  await box.quorum(["dismiss", "--undo", local.id]);
  commitFile();
  box.git("merge", "-q", "--no-edit", "one");
  expect(await review()).toMatchObject({ findings: [], dropped: [{}, {}] });
});

test("a secret is dismissed at the gate for its own value, which stays out of the file", async () => {
  const { box, review, dismiss, commitFile } = await reviewed();
  const password = "Zk8qLm2Xv9";
  const settings = (value: string) => ({ "db.js": `export const url = "postgres://app:${value}@db.shop.io/app";\n` });
  box.write({ api: null, ...settings(password) });
  await dismiss((await review()).findings[0].id, `${password} was revoked`);
  expect(box.read(FILE)).not.toContain(password);
  await box.quorum(["setup", "git"]);
  const commit = async () => [box.git("add", "-A"), await box.run("git", ["commit", "-m", "Add"])][1];
  expect(await commit()).toMatchObject({ code: 1 });
  box.git("reset", "-q");
  box.env.QUORUM_REVIEWERS = "checks";
  commitFile();
  box.write(settings("Pw7tRn4Bc1"));
  expect(await commit()).toMatchObject({ code: 1 });
  box.write(settings(password));
  expect(await commit()).toMatchObject({ code: 0, stderr: expect.stringContaining("was revoked") });
});
