import { expect, test } from "vitest";
import { sandboxWithModel } from "../support/fixtures.ts";
import { NAMED_FORMS, ORDINARY, RANDOM_FORMS } from "./secret-forms.ts";

// Built here, so that this file holds no secret's shape.
const noise = (length: number, from = 0) => "q7Zk3Vb9XwL2m5Rt8Hc4Ny6Pd1Gs".repeat(9).slice(from, from + length);
const pem = (body: string, kind = "PRIVATE KEY") => `-----BEGIN ${kind}-----\n${body}\n-----END ${kind}-----\n`;
const conflict = ["<<<<<<< HEAD", "ours", "=======", "theirs", ">>>>>>> topic", ""].join("\n");
const filesOf = (forms: [string, string][], value: string, folder: string, eol = "\n") =>
  Object.fromEntries(
    forms.map(([name, text], at) => [
      `${folder}${at}/${name}`,
      `${text.replace("§", () => value)}\n`.replaceAll("\n", eol),
    ]),
  );

async function sent(files: Record<string, string>, before = {}) {
  const { box, model } = await sandboxWithModel(before);
  box.write(files);
  await box.quorum(["--no-impact"]);
  return model.calls.map(({ text }) => text).join("\n");
}

async function checked(files: Record<string, string>, before = {}) {
  const { box } = await sandboxWithModel(before);
  box.write(files);
  const { report, code, stdout } = await box.report(["--reviewer", "checks"]);
  const found = Object.fromEntries(report.findings.map(({ file, category }) => [file, category]));
  return { box, found, code, stdout };
}

test.each([
  ["plumtreeharbour", "\n"],
  ["Tr0ub$plumtree!", "\r\n"],
])("the password %s is masked in every form", async (password, eol) => {
  const text = await sent(filesOf(NAMED_FORMS, password, "f", eol));
  expect(text.match(/.*plumtree.*/g)).toBeNull();
  expect(text.split("[masked secret]").length).toBeGreaterThan(NAMED_FORMS.length);
});

test("generated values, passphrases and encoded keys are masked, even where only the value's line changed", async () => {
  // Each form has a value of its own, because one that is found anywhere is masked everywhere.
  const random = RANDOM_FORMS.map(([name, text], at) => [`r${at}/${name}`, text.replace("§", `${at}${noise(36)}`)]);
  const key = Buffer.from(pem(noise(128))).toString("base64");
  const secret = (last: string) => `kind: Secret\ndata:\n${"  a: b\n".repeat(80)}  last: ${last}\n`;
  const text = await sent(
    {
      ...Object.fromEntries(random),
      "phrase.yml": "passphrase: correct plumtree battery staple\n",
      "key.txt": `${key}\n`,
      "secret.yml": secret("plumtree"),
    },
    { "secret.yml": secret("plumtrees") },
  );
  expect(text).toMatch(/83\+ {3}last: \[masked/);
  expect(text.match(new RegExp(`.*(plumtree|${noise(8)}|${key.slice(60, 80)}).*`, "g"))).toBeNull();
});

test("ordinary code stays readable", async () => {
  const text = await sent(filesOf(ORDINARY, "", "o"));
  for (const line of ORDINARY.flatMap(([, code]) => code.split("\n"))) expect(text).toContain(line);
});

test("placeholders, development hosts and public keys are no finding", async () => {
  const lines = [
    "https://username:token@github.com/shop/app.git",
    "ghp_PersonalAccessToken01245678900000000",
    "amqp://app:app123pass@rabbitmq.default.svc:5672",
    "postgres://alex:AbC123dEf@ep-cool-darkness-123456.us-east-2.aws.neon.tech/dbname",
    `![](https://shop.s3.amazonaws.com/a.png?X-Amz-Credential=AKIA${noise(16).toUpperCase()}%2F20260101)`,
    "postgres://postgres:postgres@host.docker.internal/shop",
    "mysql://admin:P@ssw0rd@db.shop.io/shop",
    "mongodb+srv://shop:<password>@cluster0.mongodb.net",
    `xoxb-${"test-token"}`,
    `ghp_${"1234567890abcdefghijklmnopqrstuvwxyz"}`,
    `ghp_${"a".repeat(36)}`,
    `sk-ant-api03-${"this-is-only-a-key-for-the-unit-tests"}`,
    `AIDA${noise(16).toUpperCase()}`,
    `const config = {\n  apiKey: "AIza${noise(35)}",\n  authDomain: "shop.firebaseapp.com",\n};`,
    pem(`${noise(64)}\n...`),
    conflict.replace("HEAD", "SEARCH").replace("topic", "REPLACE"),
    ">>>>>>> as you wrote last week",
  ];
  const { found, code } = await checked(Object.fromEntries(lines.map((line, at) => [`${at}.md`, `${line}\n`])));
  expect([found, code]).toEqual([{}, 0]);
});

test("what is sure is proven, and what is doubtful is likely", async () => {
  const guide = (text: string) => `\`\`\`sh\nstart\n${text}stop\n\`\`\`\n`;
  const { found } = await checked(
    {
      "url.py": 'URL = "postgres://shop:Xk9$w2@Lq7z@db.shop.io/main"\n',
      "slack.test.ts": `post("xoxb-${"2837465019-5647382910"}-${noise(24)}");\n`,
      "firebase.ts": `init({ authDomain: "a.firebaseapp.com" });\nask({ apiKey: "AIza${noise(35)}" });\n`,
      "tls.yml": `tls.key: ${Buffer.from(pem(noise(128))).toString("base64")}\n`,
      "weak.py": 'URL = "postgres://shop:plumtree@db.shop.io/main"\n',
      "test/server.pem": pem(noise(128)),
      "testdata/merge.txt": conflict,
      "guide.md": guide(conflict),
    },
    { "guide.md": guide("") },
  );
  expect(found).toEqual({
    ...{ "url.py": "secret", "slack.test.ts": "secret", "firebase.ts": "secret", "tls.yml": "secret" },
    ...{ "weak.py": "likely-secret", "test/server.pem": "likely-secret" },
    ...{ "testdata/merge.txt": "likely-conflict-marker", "guide.md": "likely-conflict-marker" },
  });
});

test("a secret in a file of credentials fails the run unseen, and a harmless file does not", async () => {
  const secrets = {
    "a/.env": "PORT=3000\nDB_PASSWORD=plumtree\n",
    "b/.env.local": 'export SMTP_PASS="plumtree in bloom"\r\n',
    "c/.env": "DATABASE_URL=postgres://shop:plumtree@localhost/shop\n",
    "d/.env": `MAILER=${noise(32)}\n`,
    ".netrc": "machine shop.io login shop password plumtree\n",
    ".pgpass": "db:5432:shop:shop:plumtree\n",
    "f/.env.test": "STRIPE_SECRET=plumtree\n",
    "config/master.key": "9f86d081884c7d659a2feaa0c55ad015",
  };
  const { box, found, code, stdout } = await checked({
    ...secrets,
    "e/.env": `PORT=3000\nTOKEN_TTL=3600\nAPI_KEY=\nSECRET=changeme\nPOSTGRES_PASSWORD=postgres\nPRIVATE_KEY=./a.pem\nPUBLIC_KEY=${noise(32, 3)}\n`,
    ".env.test": "SECRET_KEY_BASE=abc123\nSESSION_SECRET=dev-secret-not-for-production\n",
    "ca.pem": pem(`${noise(64)}\n${noise(30)}==`, "CERTIFICATE"),
  });
  expect(found).toEqual(Object.fromEntries(Object.keys(secrets).map((file) => [file, "likely-secret"])));
  expect([code, stdout.includes("plumtree")]).toEqual([1, false]);
  expect((await box.quorum(["--reviewer", "checks"])).stdout).toContain("suspected by a built-in check");
});
