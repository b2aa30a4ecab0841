import { expect, test } from "vitest";
import { sendJson } from "../../../support/scripted-model.ts";
import { ALL_KINDS, changeWithProviders, errorResponse } from "../support/providers.ts";

const geminiQuota = (quotaId: string, retryDelay: string) =>
  sendJson(429, {
    error: {
      code: 429,
      message: "You exceeded your current quota, please check your plan and billing details.",
      status: "RESOURCE_EXHAUSTED",
      details: [{ violations: [{ quotaId }] }, { retryDelay }],
    },
  });

test("a 5xx and a reset connection are retried, on every kind", async () => {
  const faults = [errorResponse(529, "Overloaded"), (response) => response.destroy()];
  const { review } = await changeWithProviders((_, earlier) => faults[earlier]);
  const { outcomes } = await review(ALL_KINDS);
  for (const name of ALL_KINDS) expect(outcomes[name].status, name).toBe("ok");
});

test("after two retries the backup takes over, or the review fails", async () => {
  const { review, sentTo } = await changeWithProviders(({ kind, model }) => {
    if (model === "spare") return undefined;
    return kind === "openrouter"
      ? sendJson(200, { error: { code: 502, message: "Down" } })
      : errorResponse(503, "Down");
  });
  const { outcomes } = await review(["openai", "openrouter", "gemini:gemini-2.5-pro"], [], {
    QUORUM_BACKUP_MODEL: "openai:spare",
  });

  expect(sentTo("openai").map(({ model }) => model)).toEqual(["gpt-6.1-sol", "gpt-6.1-sol", "gpt-6.1-sol", "spare"]);
  expect(outcomes.openai.status).toBe("ok");
  expect(outcomes.openrouter).toMatchObject({
    status: "failed",
    reason: expect.stringMatching(/Down.*backup-model/),
  });
  expect(sentTo("openrouter")).toHaveLength(6);
  // Whoever names a model does not get the default's backup unasked.
  expect(sentTo("gemini").map(({ model }) => model)).toEqual(Array(3).fill("gemini-2.5-pro"));
});

test("a minute's rate limit is waited out for as long as the provider asks", async () => {
  const limits = {
    anthropic: () => errorResponse(429, "Slow down", { "retry-after": "3" }),
    openai: () => errorResponse(429, "Slow down", { "retry-after-ms": "3000" }),
    xai: () => errorResponse(429, "Slow down", { "retry-after": new Date(Date.now() + 4000).toUTCString() }),
    gemini: () => geminiQuota("GenerateRequestsPerMinutePerProjectPerModel", "3s"),
  };
  const { review, sentTo } = await changeWithProviders(({ kind }, earlier) => (earlier ? undefined : limits[kind]()));
  const { report } = await review(Object.keys(limits));

  expect(report.status).toBe("reviewed");
  for (const kind of Object.keys(limits)) {
    const [first, second] = sentTo(kind);
    expect(second.model).toBe(first.model);
    expect(second.at - first.at, kind).toBeGreaterThan(2900);
  }
});

test("the timeout also ends a wait", async () => {
  const { review } = await changeWithProviders(() => errorResponse(429, "Slow down", { "retry-after": "110" }));
  expect((await review(["anthropic"], ["--timeout", "0.5"])).code).toBe(3);
});

test("a daily quota goes to the backup at once, and later calls skip the spent model", async () => {
  const { review, received } = await changeWithProviders(({ model }) =>
    model === "gemini-3.8-flash" ? geminiQuota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "40s") : undefined,
  );
  const { report } = await review(["gemini"], ["--lens", "code,security", "--concurrency", "1"]);

  expect(report.status).toBe("reviewed");
  expect(report.notices.join()).toContain("so its backup");
  expect(received.map(({ model }) => model)).toEqual(["gemini-3.8-flash", ...Array(2).fill("gemini-3.5-flash-lite")]);
});

test("Code-Sage's variables choose Gemini's two models, and the failure of both names both", async () => {
  const { review, received } = await changeWithProviders(() => errorResponse(429, "Wait", { "retry-after": "9000" }));
  const { outcome } = await review(["gemini"], [], { GEMINI_PRIMARY_MODEL: "first", GEMINI_BACKUP_MODEL: "second" });

  expect(received.map(({ model }) => model)).toEqual(["first", "second"]);
  expect(outcome.reason).toMatch(/first was unavailable.*second is rate-limited/);
});

test("an empty account fails without a retry", async () => {
  const spent = {
    openai: sendJson(429, { error: { message: "You exceeded your current quota.", code: "insufficient_quota" } }),
    anthropic: errorResponse(400, "Your credit balance is too low to access the Anthropic API."),
    openrouter: errorResponse(402, "Insufficient credits"),
  };
  const { review, received } = await changeWithProviders(({ kind }) => spent[kind]);
  const { outcomes } = await review(Object.keys(spent));

  // Each default model and its backup, once.
  expect(new Set(received.map(({ model }) => model)).size).toBe(6);
  expect(received).toHaveLength(6);
  for (const kind of Object.keys(spent)) expect(outcomes[kind].reason).toContain("out of quota");
});
