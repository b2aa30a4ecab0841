import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandboxWithModel } from "../support/fixtures.ts";
import { isWindows } from "../support/sandbox.ts";
import { finds } from "../support/scripted-model.ts";

const warningIn = (file: string) => ({ file, quote: "a();", title: `Wrong call in ${file}` });

test("a nested settings file holds for its folder alone", async () => {
  const { box, model } = await sandboxWithModel(
    {
      "pay/.quorum.yml":
        "fail-on: warning\nmin-severity: critical\nprompt: Mind the cents.\nexclude: [/keys, '*.csv']\neffort: low\n",
      "pay/old/.quorum.yaml": "fail-on: never\n",
    },
    finds(...["pay/a.ts", "pay/old/b.ts", "web/c.ts"].map(warningIn)),
  );
  box.write(Object.fromEntries(["pay/a.ts", "pay/old/b.ts", "web/c.ts"].map((path) => [path, "a();\n"])));
  box.write({ "pay/keys/k.ts": "INSIDE\n", "pay/x/d.csv": "INSIDE\n", "web/keys/d.csv": "BESIDE\n" });
  const { report, code } = await box.report();
  expect([code, report.findings.map(({ file }) => file)]).toEqual([1, ["pay/a.ts", "web/c.ts"]]);
  expect(report.notices.join()).toContain("Ignored `effort` in pay/.quorum.yml");
  expect(model.calls[0].text.match(/INSIDE|BESIDE|files in pay\/\s+Mind/g)).toEqual([
    "files in pay/\n\nMind",
    "BESIDE",
  ]);

  const lenient = await box.quorum(["web", "pay/old"]);
  expect([lenient.code, lenient.stdout]).toEqual([0, expect.stringContaining("1 finding hidden by min-severity")]);
  expect(lenient.stdout).not.toContain("Wrong call in pay/old");
  expect((await box.quorum(["--fail-on", "critical"])).code).toBe(0);
  await box.quorum(["web"]);
  expect(model.calls.at(-1).text).not.toContain("Mind the cents");
});

test("a change cannot lower `fail-on` or exclude itself by a nested file", async () => {
  const { box, model } = await sandboxWithModel({ ".quorum.yml": "fail-on: warning\n" }, finds(warningIn("pay/a.ts")));
  box.commit({ "pay/.quorum.yml": "fail-on: never\nmin-severity: critical\n", "pay/a.ts": "a();\n" });
  expect((await box.quorum(["--commit", "HEAD"])).code).toBe(1);

  box.write({ "web/.quorum.yml": "exclude: b.ts\n", "web/b.ts": "PRIVATE\n" });
  box.git("add", "-A");
  expect((await box.quorum(["hook", "git"])).stderr).toContain("excludes its own files");
  box.write({ "web/.quorum.yml": "exlude: b.ts\n" });
  expect((await box.quorum()).stderr).toContain("Did you mean `exclude`?");
  expect(model.calls.some(({ text }) => text.includes("PRIVATE"))).toBe(false);
});

test.skipIf(isWindows).for([
  [".quorum.yml", "shared.yml"],
  ["pay/.quorum.yml", "../shared.yml"],
])("a change cannot weaken its review by editing the file that %s links to", async ([link, target]) => {
  const files = { "shared.yml": "fail-on: warning\nprompt-file: notes.md\n", "pay/real.md": "Mind the cents.\n" };
  const { box, model } = await sandboxWithModel(files, finds(warningIn("pay/a.ts")));
  symlinkSync(target, join(box.root, link));
  symlinkSync("pay/real.md", join(box.root, "notes.md"));
  box.commit();
  box.commit({ "shared.yml": "fail-on: never\n", "pay/a.ts": "a();\n" });
  expect((await box.quorum(["--commit", "HEAD"])).code).toBe(1);
  expect(model.calls[0].text.includes("Mind the cents")).toBe(link === ".quorum.yml");
});

test("under `language`, findings are merged and dismissed by their English words", async () => {
  const told = (title: string, english: string) => ({
    ...warningIn("a.ts"),
    title,
    english: { title: english, description: "The connection stays open after the call, so the pool runs dry." },
  });
  const [one, two] = [
    told("Yhteyttä ei suljeta", "Connection is never closed"),
    told("Resurssivuoto", "Connection leak"),
  ];
  const { box, model } = await sandboxWithModel({ ".quorum.yml": "language: Finnish\n" }, (call) =>
    finds(call.model === "one" ? one : two)(call),
  );
  box.write({ "a.ts": "a();\n" });
  const first = await box.report();
  expect(model.calls.map(({ text }) => text.includes("language: Finnish."))).toEqual([true, true]);
  expect(model.calls[0].text).toContain("\n- `english`: ");
  const both = await box.report(["-r", "openai-compatible:one", "-r", "openai-compatible:two"]);
  expect(both.report.findings).toMatchObject([{ support: "agreed" }]);

  await box.quorum();
  await box.quorum(["dismiss", first.report.findings[0].id]);
  expect((await box.report(["-r", "openai-compatible:two"])).report.dropped).toMatchObject([{ cause: "dismissed" }]);
});
