import { expect, test } from "vitest";
import { PROVIDERS } from "../../../src/settings/providers.ts";
import { sendJson } from "../../support/scripted-model.ts";
import { changeWithProviders, errorResponse } from "./support/providers.ts";
import { anthropicResponse } from "./support/responses.ts";
import { anthropicStream, sendStream } from "./support/streams.ts";

const TWO_CALLS_IN_TURN = ["--lens", "code,security", "--concurrency", "1"];
const modelsOf = (requests) => requests.map(({ model }) => model);

test("when a default model is gone, in whatever words, its backup answers and the user is told", async () => {
  const farewells = {
    anthropic: (model) => errorResponse(404, `model: ${model}`),
    openai: (model) => errorResponse(403, `Project proj_1 does not have access to model ${model}`),
    gemini: (model) => errorResponse(404, `This model models/${model} is no longer available.`),
    vertex: () => errorResponse(404, "Requested entity was not found."),
    xai: () => errorResponse(410, "Gone"),
    openrouter: (model) => errorResponse(400, `${model} is not a valid model ID`),
  };
  const { review, sentTo } = await changeWithProviders(({ kind, model }) =>
    model === PROVIDERS[kind].defaultModel ? farewells[kind](model) : undefined,
  );
  const { report, outcomes } = await review(Object.keys(farewells), TWO_CALLS_IN_TURN);

  for (const kind of Object.keys(farewells)) {
    const { defaultModel, defaultBackupModel } = PROVIDERS[kind];
    expect(outcomes[kind].status, kind).toBe("ok");
    expect(modelsOf(sentTo(kind))).toEqual([defaultModel, defaultBackupModel, defaultBackupModel]);
    expect(report.notices).toContainEqual(
      expect.stringMatching(`${defaultModel} is .*its backup ${defaultBackupModel} answered`),
    );
  }
});

test("a named model that is gone fails, unless a backup is named, which is told also of a cached answer", async () => {
  const { box, review, received } = await changeWithProviders(({ model }) =>
    model === "old" ? errorResponse(404, "The model `old` does not exist") : undefined,
  );
  expect((await review(["openai:old"])).code).toBe(3);
  expect(modelsOf(received)).toEqual(["old"]);

  for (const _run of ["asked", "cached"]) {
    const { report } = await box.report(["-r", "openai:old"], { env: { QUORUM_BACKUP_MODEL: "openai:spare" } });
    expect(report.notices.join()).toMatch(/old is unknown or retired.*its backup spare answered/);
  }
  expect(modelsOf(received)).toEqual(["old", "old", "spare"]);
});

test("a refusal goes to the backup and keeps its reason, and the next question goes to the model again", async () => {
  const stop_details = { type: "refusal", category: "cyber", explanation: "It looks like an exploit." };
  const refusal = { ...anthropicResponse({ refuses: "" }), stop_details };
  const refusals = {
    anthropic: sendStream(anthropicStream(refusal)),
    openai: { refuses: "I can't help with that." },
    gemini: sendJson(200, { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } }),
    openrouter: errorResponse(403, "Your input was flagged for violence"),
    xai: sendJson(400, { error: { code: "content_filter", message: "Stopped by the content management policy" } }),
  };
  const { review, sentTo } = await changeWithProviders(({ kind, model }, earlier) => {
    if (model === "alone") return sendJson(200, refusal);
    return model === PROVIDERS[kind].defaultModel && !earlier ? refusals[kind] : undefined;
  });
  const { report, outcomes } = await review([...Object.keys(refusals), "anthropic:alone"], TWO_CALLS_IN_TURN);

  for (const kind of Object.keys(refusals)) {
    const { defaultModel, defaultBackupModel } = PROVIDERS[kind];
    expect(outcomes[kind].status, kind).toBe("ok");
    expect(modelsOf(sentTo(kind)).filter((model) => model !== "alone")).toEqual([
      defaultModel,
      defaultBackupModel,
      defaultModel,
    ]);
  }
  for (const words of ["cyber: It looks like an exploit.", "can't help", "PROHIBITED_CONTENT", "violence", "policy"]) {
    expect(report.notices.join()).toContain(words);
  }
  expect(outcomes["anthropic:alone"].reason).toMatch(/refused.*cyber.*backup-model/);
});

test("when the backup fails too, the refusal's reason is still told", async () => {
  const { review } = await changeWithProviders(({ model }) =>
    model === PROVIDERS.openai.defaultModel ? { refuses: "Not that." } : errorResponse(404, `No such model: ${model}`),
  );
  expect((await review(["openai"])).outcome.reason).toMatch(
    /refused \(Not that\.\).*backup failed too.*unknown or retired/,
  );
});

test("Retry-After is waited out on any status, and so is credit that other requests hold", async () => {
  const held = { code: 402, message: "Add credits.", metadata: { reason: "in_flight_budget_exhausted" } };
  const faults = {
    ...Object.fromEntries(
      [400, 402, 403, 409, 503].map((status) => [status, errorResponse(status, "Not now", { "retry-after": "2" })]),
    ),
    page: (response) => response.writeHead(503, { "retry-after": "2" }).end("<html>Maintenance</html>"),
    held: sendJson(402, { error: held }),
  };
  const { review, sentTo } = await changeWithProviders(({ model }, earlier) => (earlier ? undefined : faults[model]));
  const { outcomes } = await review(Object.keys(faults).map((model) => `openrouter:${model}`));

  for (const model of Object.keys(faults)) {
    const [first, second] = sentTo(model);
    expect(outcomes[`openrouter:${model}`].status, model).toBe("ok");
    expect(second.raw).toBe(first.raw);
    expect(second.at - first.at, model).toBeGreaterThan(1900);
  }
});

test("doctor says when only the backup answered", async () => {
  const { box } = await changeWithProviders(({ model }) =>
    model === PROVIDERS.gemini.defaultModel ? errorResponse(404, `models/${model} is not found`) : undefined,
  );
  const { stdout } = await box.quorum(["doctor", "--reviewer", "gemini"]);
  expect(stdout).toMatch(/works.*unknown\s+or\s+retired.*its\s+backup/s);
});
