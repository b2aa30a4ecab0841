import { expect, test } from "vitest";
import { openMergeRequest } from "../../../src/hosts/gitlab/merge-request.ts";
import { BAD_LINE, cart, numbered, OFF_BY_ONE, REWORDED } from "../../flows/pull-request/shop.ts";
import { IID, PROJECT, TOKEN, userOf } from "../../support/gitlab/project.ts";
import { BAD_POSITION } from "../../support/gitlab/routes.ts";
import { finds } from "../../support/scripted-model.ts";
import { GATE, shop } from "./shop.ts";

const open = ({ url }) => openMergeRequest({}, { serverUrl: url, repository: PROJECT, token: TOKEN }, IID);

test("threads land on added, unchanged and removed lines of a renamed file, and in new and deleted files", async () => {
  const lines = numbered(40).split("\n");
  const edited = lines.toSpliced(29, 2).toSpliced(9, 0, "export const extra = 0;");
  const at = (title: string, file: string, line: number, quoted: string[]) => ({
    title,
    file,
    line,
    quote: quoted.join("\n"),
  });
  const { gitlab, run } = await shop({
    base: { "old.js": numbered(40), "gone.js": "first();\nsecond();\n" },
    head: { "old.js": null, "new.js": edited.join("\n"), "gone.js": null, "fresh.js": numbered(2, "fresh") },
    script: finds(
      at("Zero divides", "new.js", 9, edited.slice(8, 10)),
      at("Stale constant", "new.js", 12, [edited[11]]),
      at("Exports deleted", "new.js", 31, lines.slice(29, 31)),
      at("Setup is lost", "gone.js", 1, ["first();", "second();"]),
      at("Names clash", "fresh.js", 1, [numbered(2, "fresh").trim()]),
    ),
  });
  await run();
  const places = gitlab
    .threads()
    .map(({ notes: [{ position: at }] }) => `${at.old_path}:${at.old_line} ${at.new_path}:${at.new_line}`);
  expect(places.sort()).toEqual([
    "fresh.js:undefined fresh.js:2",
    "gone.js:2 gone.js:undefined",
    "old.js:11 new.js:12",
    "old.js:31 new.js:undefined",
    "old.js:undefined new.js:10",
  ]);
});

test("where reactions cannot be listed, a finding is not posted again, and its dismissal counts", async () => {
  const { gitlab, run } = await shop();
  await run();
  gitlab.mishaps.awards = function always() {
    gitlab.mishaps.awards = always;
    return { status: 404 };
  };
  expect(await run(GATE)).toMatchObject({ code: 1, stderr: expect.not.stringContaining("Nothing was posted") });
  gitlab.addNote("maintainer", "/quorum dismiss Intended.", { discussion: gitlab.threads()[0] });
  expect((await run(GATE)).code).toBe(0);
  expect(gitlab.threads()).toHaveLength(1);
});

test("a write whose answer is lost is not made twice, and one that never arrived is made again", async () => {
  const { gitlab, run } = await shop();
  const lose = (act) => ({ ...act(), status: 502 });
  gitlab.mishaps = { startDiscussion: lose, addNote: lose };
  expect((await run()).stderr).not.toContain("Warning");
  expect(gitlab.discussions).toHaveLength(2);

  const pull = await open(gitlab);
  const [thread] = (await pull.read()).threads;
  for (const [index, reply] of [lose, () => ({ status: 503 })].entries()) {
    gitlab.mishaps = { reply };
    await pull.reply(thread, `<!-- ${index} -->\n/merge`);
  }
  expect(gitlab.threads()[0].notes).toHaveLength(3);
  expect(gitlab.violations).toEqual([]);
});

test("a refused position costs only its own thread, and a redirect is not followed", async () => {
  const second = { ...OFF_BY_ONE, file: "src/other.js" };
  const head = { "src/cart.js": cart(BAD_LINE), "src/other.js": cart(BAD_LINE) };
  const { gitlab, run } = await shop({ head, script: finds(OFF_BY_ONE, second) });
  gitlab.mishaps = { startDiscussion: () => BAD_POSITION };
  await run();
  expect(gitlab.threads()).toHaveLength(1);
  expect(gitlab.summaries()[0].body).toMatch(/must be a valid line code.*Every call of `total` throws/s);

  gitlab.mishaps = { mergeRequest: () => ({ status: 301, headers: { location: `${gitlab.url}/api/v4/user` } }) };
  await expect(open(gitlab)).rejects.toThrow("is a redirect to");
});

test("neither a push that resolves a thread nor a Reporter dismisses its finding", async () => {
  const { box, model, gitlab, run } = await shop();
  for (let count = 0; count < 100; count++) gitlab.addNote("stranger", "Nice.");
  await run();
  const [discussion] = gitlab.threads();
  box.commit({ "src/cart.js": `// The cart.\n${cart(BAD_LINE)}` });
  gitlab.push();
  gitlab.resolve(discussion, "author");
  const pushNote = gitlab.addNote("author", "changed this line in version 2 of the diff", { discussion, system: true });
  gitlab.awards.push({ awardable_id: discussion.notes[0].id, name: "thumbsdown", user: userOf("reporter") });
  model.script = finds(REWORDED);
  expect((await run(GATE)).code).toBe(1);

  pushNote.created_at = new Date(Date.now() - 60_000).toISOString();
  expect((await run(GATE)).code).toBe(0);
  expect([gitlab.threads().length, gitlab.summaries().length]).toEqual([1, 1]);
});

test("it waits for a new merge request's diff, and reads no internal note or confidential issue", async () => {
  const { gitlab } = await shop();
  gitlab.mishaps = { mergeRequest: () => ({ status: 200, body: { ...gitlab.mergeRequest, diff_refs: null } }) };
  gitlab.addNote("maintainer", "Between us.", { internal: true });
  gitlab.addNote("maintainer", "For all.");
  gitlab.issues.set(1, { title: "Open", description: "Text" }).set(2, { title: "Hidden", confidential: true });
  const pull = await open(gitlab);
  expect((await pull.read()).comments).toMatchObject([{ body: "For all.", isBot: false }]);
  expect(await Promise.all([1, 2, 3].map(pull.readIssue))).toEqual([
    { title: "Open", body: "Text" },
    undefined,
    undefined,
  ]);
});

test("a fix with a line like a quick action is shown as a diff, as its escape would enter the code", async () => {
  const finding = {
    title: "Wrong pattern",
    description: "/merge",
    file: "paths.js",
    line: 1,
    quote: "const a = `",
    fix: "const a = `\n/close",
  };
  const { gitlab, run } = await shop({ head: { "paths.js": "const a = `\n`;\n" }, script: finds(finding) });
  await run();
  expect(gitlab.threads()[0].notes[0].body).toMatch(/\n\u200b\/merge\n.*```+diff\n.*\n\+\/close\n/s);
});
