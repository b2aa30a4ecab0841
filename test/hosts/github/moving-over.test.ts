import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { renderActionManifest } from "../../../scripts/action-manifest.ts";
import { OFF_BY_ONE, shop } from "../../flows/pull-request/shop.ts";
import { TOKEN } from "../../support/github/hub.ts";
import { reply, sendJson, serve, stageOf, usualReply } from "../../support/scripted-model.ts";

const NO_REVIEWERS = { QUORUM_REVIEWERS: undefined, OPENAI_COMPATIBLE_API_KEY: undefined };

test("action.yml is up to date, and declares no default but the token", () => {
  const text = readFileSync(new URL("../../../action.yml", import.meta.url), "utf8");
  expect(text).toBe(renderActionManifest());
  const { inputs } = parse(text);
  expect(Object.keys(inputs).filter((name) => "default" in inputs[name])).toEqual(["github-token"]);
});

test("the step of Ante's example workflow reviews through three lenses", async () => {
  const { model, github, pull } = await shop();
  const { code } = await pull.run({
    checkout: "head",
    inputs: { provider: "openrouter", model: "z-ai/glm-5.2", effort: "low", prompt: "Mind the cents." },
    env: { ...NO_REVIEWERS, OPENROUTER_API_KEY: "dummy-key", OPENROUTER_BASE_URL: `${model.url}/v1` },
  });
  const reviews = model.calls.filter(({ stage }) => stage === "review");
  expect(code).toBe(0);
  expect(reviews.map((call) => call.model)).toEqual(Array(3).fill("z-ai/glm-5.2"));
  expect(reviews[0].text).toContain("Mind the cents.");
  expect(reviews[0].body.reasoning).toEqual({ effort: "low" });
  expect([github.comments.length, github.reviewComments.length]).toEqual([1, 1]);
});

test.each([
  [
    "`model` alone goes to the only key",
    { model: "small" },
    { OPENAI_COMPATIBLE_API_KEY: "dummy-key" },
    "openai-compatible:small",
  ],
  [
    "`provider` picks among keys",
    { provider: "openai-compatible", model: "small" },
    { XAI_API_KEY: "dummy-key" },
    "openai-compatible:small",
  ],
  [
    "a model with a slash is OpenRouter's",
    { model: "a/b" },
    { OPENROUTER_API_KEY: "dummy-key", XAI_API_KEY: "dummy-key" },
    "openrouter:a/b",
  ],
])("%s", async (_, inputs, keys, name) => {
  const { model, pull } = await shop();
  const endpoints = { OPENROUTER_BASE_URL: `${model.url}/v1`, XAI_BASE_URL: `${model.url}/v1` };
  const { outputs } = await pull.run({ inputs, env: { ...NO_REVIEWERS, ...endpoints, ...keys } });
  expect(outputs["provider-successes"]).toBe(name);
});

test("a repository's file cannot choose the provider", async () => {
  const { model, pull } = await shop({ base: { ".quorum.yml": "provider: openai-compatible\nmodel: small\n" } });
  expect((await pull.run({ env: NO_REVIEWERS })).outputs.status).toBe("checks-only");
  expect(model.calls).toEqual([]);
  expect(pull.summary()).toContain("Ignored `provider`");
});

async function gemini() {
  const server = await serve((_, body, response) => {
    const text = JSON.stringify(
      stageOf(body) === "review" ? reply(OFF_BY_ONE) : usualReply(body.replaceAll("\\n", "\n")),
    );
    sendJson(200, { candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP" }] })(response);
  });
  onTestFinished(server.close);
  return { ...NO_REVIEWERS, GEMINI_BASE_URL: server.url };
}

test("a key given as an input seats its reviewer", async () => {
  const { pull } = await shop();
  const { outputs } = await pull.run({ inputs: { "gemini-api-key": "dummy-gemini-key" }, env: await gemini() });
  expect(outputs).toMatchObject({ "provider-successes": "gemini", "critical-count": "1" });
});

test.each([[[]], [["--staged"]]])(
  "in Code-Sage's job, the command with the flags %j reviews the pull request and posts",
  async (command) => {
    const { github, pull } = await shop();
    github.workflow.permissions = { contents: "read", "pull-requests": "write" };
    const env = { ...(await gemini()), GEMINI_API_KEY: "dummy-key", GITHUB_TOKEN: TOKEN };
    const { code, stdout } = await pull.run({ checkout: "merge", depth: 0, command, env });
    expect(code).toBe(0);
    expect(stdout).toContain("The loop reads past the end");
    expect([github.comments.length, github.reviewComments.length]).toEqual([1, 1]);
  },
);
