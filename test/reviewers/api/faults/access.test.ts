import { expect, test } from "vitest";
import { sendJson, serve } from "../../../support/scripted-model.ts";
import { changeWithProviders, errorResponse, keyOf } from "../support/providers.ts";

test("a missing key, model or endpoint names what to set, and nothing is sent", async () => {
  const { review, received } = await changeWithProviders();
  const env = {
    ANTHROPIC_API_KEY: undefined,
    VERTEX_GEMINI_API_KEY: " ",
    OPENAI_COMPATIBLE_BASE_URL: undefined,
    XAI_BASE_URL: "localhost:8080",
    OPENAI_API_KEY: "first-half\nsecond-half",
    OPENROUTER_BASE_URL: "http://user:second-half@127.0.0.1/v1",
  };
  const expected = {
    anthropic: "ANTHROPIC_API_KEY is not set",
    vertex: "VERTEX_GEMINI_API_KEY is not set",
    "openai-compatible:local": "OPENAI_COMPATIBLE_BASE_URL is not set",
    xai: "XAI_BASE_URL is not an http or https URL",
    openai: "OPENAI_API_KEY holds a line break",
    openrouter: "OPENROUTER_BASE_URL holds a password",
    ollama: "`ollama:MODEL`",
  };
  const { code, outcomes, stdout, stderr } = await review(Object.keys(expected), [], env);

  expect([code, received]).toEqual([3, []]);
  for (const [name, reason] of Object.entries(expected)) expect(outcomes[name].reason).toContain(reason);
  expect(stdout + stderr).not.toContain("second-half");
});

test("keys and base URLs work as people write them", async () => {
  const { review, url } = await changeWithProviders();
  const env = {
    ANTHROPIC_BASE_URL: `${url}/anthropic`,
    GEMINI_BASE_URL: `${url}/gemini/`,
    OLLAMA_BASE_URL: `${url}/ollama/api`,
    OPENAI_BASE_URL: ` ${url}/openai/v1/`,
    OPENAI_API_KEY: `${keyOf("openai")}\r\n`,
  };
  const { report } = await review(["anthropic", "gemini", "ollama:local", "openai"], [], env);
  expect(report.reviewers.filter(({ status }) => status !== "ok")).toEqual([]);
});

test("a refused key or an unknown model is named at once, without a retry and without the key", async () => {
  const cases = {
    "openai:a": [errorResponse(401, `Incorrect API key provided: ${keyOf("openai")}`), /refused.*OPENAI_API_KEY/],
    "gemini:b": [errorResponse(400, "API key expired. Please renew the API key."), /expired.*GEMINI_API_KEY/],
    "xai:c": [sendJson(400, { code: "invalid-argument", error: "Incorrect API key provided" }), /XAI_API_KEY/],
    "vertex:d": [errorResponse(403, "Permission denied"), /denied.*VERTEX_GEMINI_API_KEY/],
    "anthropic:claude-2": [errorResponse(404, "model: claude-2"), /unknown or retired.*anthropic:MODEL/],
    "openrouter:e": [errorResponse(400, "e is not a valid model ID"), /unknown or retired/],
    "ollama:phi4-reasoning": [sendJson(404, { error: "model 'phi4-reasoning' not found" }), /ollama pull phi4/],
    "openai-compatible:g": [errorResponse(400, "The model `g` has been decommissioned"), /unknown or retired/],
  } as const;
  const { review, received } = await changeWithProviders(({ kind, model }) => cases[`${kind}:${model}`][0]);
  const { code, outcomes, stdout, stderr } = await review(Object.keys(cases));

  expect([code, received.length]).toEqual([3, Object.keys(cases).length]);
  for (const [name, [, reason]] of Object.entries(cases)) expect(outcomes[name].reason).toMatch(reason);
  expect(stdout + stderr).not.toContain("dummy-key");
});

test("a wrong base URL is named at once, and a redirect is not followed", async ({ onTestFinished }) => {
  const paths: string[] = [];
  const site = await serve(({ url = "" }, _, response) => {
    paths.push(url);
    if (url.startsWith("/old")) return response.writeHead(307, { location: "/elsewhere" }).end();
    return response.writeHead(404).end("404 page not found");
  });
  onTestFinished(site.close);
  const closed = await serve(() => {});
  const { review } = await changeWithProviders();
  closed.close();
  const env = {
    OPENAI_COMPATIBLE_BASE_URL: site.url,
    ANTHROPIC_BASE_URL: `${site.url}/old`,
    OLLAMA_BASE_URL: closed.url,
  };
  const { outcomes } = await review(["openai-compatible:local", "anthropic", "ollama:local"], [], env);

  expect(outcomes["openai-compatible:local"].reason).toMatch(/OPENAI_COMPATIBLE_BASE_URL.*needs \/v1/);
  expect(outcomes.anthropic.reason).toMatch(/redirects to \/elsewhere.*ANTHROPIC_BASE_URL/);
  expect(outcomes["ollama:local"].reason).toMatch(/Cannot reach.*ECONNREFUSED.*OLLAMA_BASE_URL/);
  expect(paths.sort()).toEqual(["/chat/completions", "/old/v1/messages"]);
});
