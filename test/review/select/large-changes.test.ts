import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { callHook, SECRET } from "../../flows/gate/agent.ts";
import { sandboxWithModel } from "../../support/fixtures.ts";

const LINE = `${"word ".repeat(199)}word\n`;
const OTHER_SECRET = SECRET.replace("k3Jx", "Wm7p");
const places = (report) => report.findings.map(({ file, line }) => `${file}:${line}`).sort();

test("a token is found in files that no model gets", async () => {
  const { box, model } = await sandboxWithModel({});
  box.write({
    "large.log": LINE.repeat(1200) + SECRET,
    "text.png": SECRET,
    "store.db": `SQLite format 3\0\x01\n\x02${SECRET}\0`,
    "nul.ts": `// \0\n${SECRET}`,
    "yarn.lock": SECRET,
  });
  const { report, stdout } = await box.report();
  expect(places(report)).toEqual(["large.log:1201", "nul.ts:2", "store.db:2", "text.png:1", "yarn.lock:1"]);
  expect(stdout + model.calls.map(({ text }) => text).join()).not.toContain("k3Jx9Q");
});

test("a file too large to load is streamed: a token across two pieces is found once, and an old one not at all", async () => {
  const { box } = await sandboxWithModel({ "dump.txt": OTHER_SECRET });
  const start = `${LINE.repeat(249)}${" ".repeat(960)}${SECRET}`;
  box.write({ "dump.txt": start + LINE.repeat(20_000) + OTHER_SECRET });
  const { report } = await box.report();
  expect([report.status, places(report)]).toEqual(["partial", ["dump.txt:250"]]);
}, 60_000);

test("a token beside a 250 MB file stops the commit", async () => {
  const { box } = await sandboxWithModel({});
  box.write({ "video.bin": "", "a.ts": SECRET });
  truncateSync(join(box.root, "video.bin"), 250_000_000);
  expect((await callHook(box)).feedback).toMatch(/a\.ts:1.*Secret|Secret.*a\.ts:1/s);
}, 60_000);

test("work that is too large to copy is unread, and the rest is reviewed", async () => {
  const { box } = await sandboxWithModel({});
  box.write({ "cache/disk": "", "a.ts": SECRET });
  truncateSync(join(box.root, "cache/disk"), 600_000_000);
  const { report } = await box.report();
  expect([report.status, places(report)]).toEqual(["partial", ["a.ts:1"]]);
  expect(report.coverage.notReviewed).toMatchObject([
    { file: "cache/disk", reason: expect.stringContaining("500 MB") },
  ]);
});

test("a folder of 20,000 files is refused while untracked; once staged it is named and checked, and the rest is reviewed", async () => {
  const { box } = await sandboxWithModel({});
  box.write(Object.fromEntries(Array.from({ length: 20_000 }, (_, index) => [`web/cache/${index % 50}/${index}`, ""])));
  box.write({ "web/cache/7/session": SECRET, "web/a.ts": "a();\n" });
  expect(await box.quorum()).toMatchObject({ code: 2, stderr: expect.stringMatching(/20,000 files.*web\/cache\//) });
  box.git("add", "-A");
  const { report } = await box.report();
  expect([report.status, report.coverage.reviewed, places(report)]).toEqual([
    "partial",
    ["web/a.ts"],
    ["web/cache/7/session:1"],
  ]);
  expect(report.coverage.notReviewed[0].reason).toMatch(/20,000 files.*web\/cache\/ to \.gitignore/);
}, 60_000);
