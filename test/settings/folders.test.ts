import { expect, test } from "vitest";
import { sandboxWithModel } from "../support/fixtures.ts";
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

test("`language` reaches the review and the cross-check", async () => {
  const { box, model } = await sandboxWithModel({ ".quorum.yml": "language: 日本語\n" }, finds(warningIn("a.ts")));
  box.write({ "a.ts": "a();\n" });
  await box.quorum();
  expect(model.calls.map(({ text }) => text.includes("language: 日本語."))).toEqual([true, true]);
});
