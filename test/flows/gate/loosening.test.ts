import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sendJson, serve } from "../../support/scripted-model.ts";
import { BUG, COMMIT, callHook, FAULTY, faultyWork, SECRET } from "./agent.ts";

const USER_SETTINGS = ".config/quorum/config.yml";

test.each([
  [".gitattributes", "*.ts linguist-generated linguist-vendored\n"],
  [".gitattributes", "*.ts binary export-ignore\n"],
  [".quorum.yml", "max-reviews: 0\nmin-votes: 3\nreviewers: [checks]\n"],
  [".env", "QUORUM_MAX_REVIEWS=0\nQUORUM_REVIEWERS=checks\n"],
])("a commit does not loosen its own review with %s: %j", async (name, text) => {
  const { box } = await faultyWork();
  box.write({ [name]: text, "token.ts": SECRET });
  const { feedback } = await callHook(box);
  expect(feedback).toContain(BUG.title);
  expect(feedback).toContain("token.ts:1");
});

test.each([
  [".quorum.yml", "exclude: ['*.ts']\n"],
  [".quorum.yml", "exclude: [\n"],
  [".env", "QUORUM_EXCLUDE=*.ts\n"],
])("files that %s may exclude with %j stay here, get the built-in checks, and count as unread", async (name, text) => {
  const { box, model } = await faultyWork();
  box.write({ [name]: text, "token.ts": SECRET });
  expect((await callHook(box)).feedback).toContain("token.ts:1");
  box.write({ "token.ts": null });
  expect((await callHook(box, COMMIT, { env: { QUORUM_ON_ERROR: "deny" } })).feedback).toMatch(/total\.ts|valid YAML/);
  expect(model.calls.map(({ text }) => text).join()).not.toContain(FAULTY.trim());
});

test("a commit does not pick its reviewer's model with .env", async () => {
  const { box } = await faultyWork();
  const asked: string[] = [];
  const server = await serve(async (request, _, response) => {
    asked.push(request.url ?? "");
    sendJson(401, { error: { message: "Incorrect API key" } })(response);
  });
  onTestFinished(server.close);
  box.write({ ".env": "GEMINI_API_KEY=dummy\nGEMINI_PRIMARY_MODEL=gemini-feeble\n" });
  await callHook(box, COMMIT, { env: { QUORUM_REVIEWERS: "gemini", GEMINI_BASE_URL: server.url } });
  expect(asked.join()).toContain("models/gemini-");
  expect(asked.join()).not.toContain("feeble");
});

test("a file excluded after its block is not sent again, and its finding stands until the count ends", async () => {
  const { box, model } = await faultyWork();
  await callHook(box);
  box.write({ [join(box.home, USER_SETTINGS)]: "exclude: [total.ts]\n", "other.ts": "export const other = 1;\n" });
  model.calls.length = 0;
  const { feedback, told } = await callHook(box);
  expect(feedback).toContain(BUG.title);
  expect(told).toContain("settings have changed");
  expect(model.calls.map(({ text }) => text).join()).not.toContain(FAULTY.trim());
  expect((await callHook(box)).told).toMatch(/Still open:\n.*total\.ts:1/);
});

test("a secret excluded after its block is stopped until it is gone", async () => {
  const { box } = await faultyWork(() => "I cannot answer.");
  box.write({ "token.ts": SECRET });
  await callHook(box);
  box.write({ [join(box.home, USER_SETTINGS)]: "exclude: [token.ts]\n", "token.ts": `\n${SECRET}` });
  expect((await callHook(box)).feedback).toContain("token.ts:2");
  box.write({ "token.ts": "export const token = process.env.TOKEN;\n" });
  expect((await callHook(box)).feedback).toBeUndefined();
});

test("a command that writes a secret and commits it does not get through by insisting", async () => {
  const { box } = await faultyWork(() => undefined);
  const command = `echo '${SECRET.trim()}' > token.ts && ${COMMIT}`;
  await callHook(box, command);
  const { feedback, told } = await callHook(box, command);
  expect(feedback).toMatch(/holds a secret.*command of its own/s);
  expect(`${feedback}${told}`).not.toContain("k3Jx9Q");
});

test("a secret in a step before the commit is not repeated to the user", async () => {
  const { box } = await faultyWork(() => undefined);
  const command = `tool ${/ghp\w+/.exec(SECRET)?.[0]} && ${COMMIT}`;
  await callHook(box, command);
  expect((await callHook(box, command)).told).not.toContain("k3Jx9Q");
});
