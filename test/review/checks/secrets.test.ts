import { expect, test } from "vitest";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { reply } from "../../support/scripted-model.ts";

// Built here, so that this file holds no secret's shape.
const noise = (length: number) => "q7Zk3Vb9Xw2Lm5Rt8Hc4Ny6Pd1Gs".repeat(9).slice(0, length);
const KEYS = {
  anthropic: `sk-ant-api03-${noise(93)}AA`,
  claudeCode: `sk-ant-oat01-${noise(95)}`,
  openai: `sk-proj-${noise(120)}`,
  gemini: `AIza${noise(35)}`,
  xai: `xai-${noise(80)}`,
  openrouter: `sk-or-v1-${noise(64)}`,
  github: `ghp_${noise(36)}`,
  aws: `AKIA${noise(16).toUpperCase()}`,
  gitlab: `glpat-${noise(20)}`,
};
const pem = (word: string) => `-----${word} RSA PRIVATE KEY-----`;

test("each added secret is a proven finding, and its value is in no prompt and no output", async () => {
  const { box, model } = await sandboxWithModel({});
  const assignments = Object.entries(KEYS).map(([name, key]) => `const ${name} = "${key}";`);
  const rest = [
    `db("postgres://app:${noise(14)}@db.shop.io/main");`,
    `aws_secret_access_key = ${noise(40)}`,
    pem("BEGIN"),
    noise(64),
    noise(64),
    pem("END"),
  ];
  box.write({ "keys.ts": ["// secretlint-disable", ...assignments, ...rest, "last();\n"].join("\n") });
  const { report, code } = await box.report();
  expect(code).toBe(1);
  expect(report.findings.map(({ line }) => line).sort((a, b) => a - b)).toEqual([
    2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
  ]);
  expect(report.findings[0]).toMatchObject({ support: "checked", severity: "critical", category: "secret" });
  expect(model.calls[0].text).toContain("17+ last();");

  const outputs = await Promise.all(
    ["text", "json", "markdown", "sarif", "rdjson"].map((format) => box.quorum(["--format", format])),
  );
  const everything = JSON.stringify([outputs, model.calls, box.read(".git/quorum/last-review.json")]);
  expect(everything.toLowerCase()).not.toContain(noise(8).toLowerCase());
});

test("secrets are masked in context, removed lines, guidelines, notes, the message and a reply", async () => {
  const { box, model } = await sandboxWithModel(
    {
      "a.ts": `const old = "${KEYS.xai}";\nconst kept = "${KEYS.github}";\nconst password = "${noise(10)}";\n`,
      "AGENTS.md": `Deploy with ${KEYS.openai}.\n`,
    },
    () =>
      reply({ file: "a.ts", quote: `const kept = "${KEYS.github}";`, title: `Leaks ${KEYS.github}`, severity: "info" }),
  );
  box.commit(
    { "a.ts": `const kept = "${KEYS.github}";\nconst password = "${noise(10)}";\nuse("own-${noise(12)}");\n` },
    `Rotate ${KEYS.gemini}`,
  );
  box.write({ "../notes.md": `Staging: ${KEYS.aws}\n` });
  const result = await box.report(["--commit", "HEAD", "--context-file", "../notes.md"], {
    env: { SHOP_TOKEN: `own-${noise(12)}` },
  });
  expect(result.report.findings).toMatchObject([{ title: "Leaks [masked secret]", line: 1 }]);
  expect(model.calls[0].text).toMatch(/Deploy with \[masked.*Staging: \[masked.*Rotate \[masked/s);
  expect(JSON.stringify([result, model.calls]).toLowerCase()).not.toContain(noise(8).toLowerCase());
});

test("a file of credentials is checked, and never shown", async () => {
  const { box, model } = await sandboxWithModel({});
  box.write({ ".env.production": `PIN=opensesame\nTOKEN=${KEYS.github}\n` });
  const { report, stdout } = await box.report();
  expect(report).toMatchObject({ status: "checks-only", findings: [{ file: ".env.production", line: 2 }] });
  expect([model.calls, stdout.includes("opensesame")]).toEqual([[], false]);
});

test("files that no model gets are still checked, and each secret has its own id", async () => {
  const { box } = await sandboxWithModel({});
  box.write({
    "dist/x.js": `k="${KEYS.github}"\n`,
    "package-lock.json": "<<<<<<< HEAD\n",
    "one-line.json": `["${KEYS.xai}"${",0".repeat(2000)}]`,
  });
  const { findings } = (await box.report()).report;
  expect(findings.map(({ file }) => file).sort()).toEqual(["dist/x.js", "one-line.json", "package-lock.json"]);
  await box.quorum(["dismiss", ...findings.map(({ id }) => id)]);
  box.write({ "dist/x.js": `k="${KEYS.github.replace("q", "r")}"\n` });
  expect((await box.report()).report.findings).toMatchObject([{ file: "dist/x.js" }]);
});

test("passwords are masked however they are written, and wherever they are used again", async () => {
  const forms = [
    "password = V",
    "API_TOKEN=V # prod",
    "run -e DB_PASS=V image",
    "Server=a;Password=V;",
    "/x?api_key=V&y=1",
    "<password>V</password>",
    "token = `V`",
    "ENV API_KEY V",
  ];
  const names = "const token = sha256Token;\nconst secret = hmac256(key2);\n";
  const { box, model } = await sandboxWithModel({ ".env.staging": `${"A=1\n".repeat(30)}PIN=opensesame\n` });
  box.write({
    "a.txt": `connect("${noise(14)}")\n${forms.map((form, index) => form.replace(/\bV\b/, `${noise(16)}${index}`)).join("\n")}\n${names}`,
    "prod.env": `URL=postgres://app:${noise(14)}@db.shop.io/x\n`,
    ".env.staging": null,
    ".env.example": `${"A=1\n".repeat(30)}PIN=\n`,
  });
  await box.quorum();
  expect(model.calls[0].text).not.toMatch(new RegExp(`${noise(8)}|opensesame|Pd1|Lm5`));
  expect(model.calls[0].text).toMatch(/sha256Token.*hmac256\(key2\)/s);
});

test("placeholders, headings and examples raise no alarm, and real conflict markers do", async () => {
  const { box } = await sandboxWithModel({});
  const conflict = ["<<<<<<< HEAD", "ours", "=======", "theirs", ">>>>>>> topic", ""].join("\n");
  box.write({
    "README.md": `Heading\n=======\n\n\`\`\`\n${conflict}\`\`\`\nAKIAIOSFODNN7EXAMPLE postgres://app:devpass1@localhost/db\n`,
    "parse.ts": `const start = "${pem("BEGIN")}";\nconst token = nextToken();\n`,
    "broken.py": `x = 1\n${conflict}`,
  });
  const { report } = await box.report(["--reviewer", "checks"]);
  expect(report).toMatchObject({
    status: "checks-only",
    findings: [{ file: "broken.py", line: 2, category: "conflict-marker" }],
  });
});
