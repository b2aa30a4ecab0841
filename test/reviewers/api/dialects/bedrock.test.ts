import { expect, onTestFinished, test } from "vitest";
import { endpointOf } from "../../../../src/reviewers/api/endpoint.ts";
import { sandbox } from "../../../support/fixtures.ts";
import { sendJson, serve } from "../../../support/scripted-model.ts";
import { converseRequest, converseResponse, converseStream, frame, signatureByAws } from "../support/bedrock.ts";
import { typeErrorsIn } from "../support/makers-types.ts";
import { CLEAN, changeWithProviders } from "../support/providers.ts";
import { sendStream } from "../support/streams.ts";

const CREDENTIALS = {
  accessKeyId: "DUMMYACCESSKEY",
  secretAccessKey: "dummy/secret+key",
  sessionToken: "dummy-session",
};
const KEYS = {
  AWS_ACCESS_KEY_ID: CREDENTIALS.accessKeyId,
  AWS_SECRET_ACCESS_KEY: CREDENTIALS.secretAccessKey,
  AWS_SESSION_TOKEN: CREDENTIALS.sessionToken,
  AWS_DEFAULT_REGION: "eu-west-1",
};
const BINARY = "application/vnd.amazon.eventstream";

const awsError = (status: number, type: string, message: string) =>
  sendJson(status, { message }, { "x-amzn-errortype": `${type}:http://internal.amazon.com/coral/com.amazon.bedrock/` });

/** An endpoint in eu-west-1 that takes only what AWS's own signer would have signed. Its model first reads a file. */
async function changeWithSignedBedrock(script = (_model: string) => undefined, files = {}) {
  const received = [];
  const server = await serve(async ({ url, headers }, raw, response) => {
    const body = JSON.parse(raw);
    received.push({ url, headers, body });
    if (headers.authorization !== (await signatureByAws({ url, headers, raw }, CREDENTIALS, "eu-west-1"))) {
      const words = `The request signature we calculated does not match. ${JSON.stringify(headers)}`;
      return awsError(403, "InvalidSignatureException", words)(response);
    }
    const deed = raw.includes("may be empty") ? CLEAN : { calls: "read", with: { path: "notes.txt" } };
    return (script(url.split("/")[2]) ?? sendStream(converseStream(converseResponse(deed)), BINARY))(response);
  });
  onTestFinished(server.close);
  const { box, review } = await changeWithProviders(undefined, {
    "notes.txt": "The cart may be empty. 空🙂\n",
    ...files,
  });
  const endpoint = { BEDROCK_BASE_URL: undefined, AWS_ENDPOINT_URL_BEDROCK_RUNTIME: server.url };
  Object.assign(box.env, KEYS, endpoint, { AWS_BEARER_TOKEN_BEDROCK: undefined });
  return { box, review, received, url: server.url };
}

test("access keys sign each streamed request of a tool round, with the user's headers and query", async () => {
  const { review, received, url } = await changeWithSignedBedrock();
  const model = "arn:aws:bedrock:eu-west-1:111122223333:inference-profile/eu.anthropic.claude-haiku-4-5-20251001-v1:0";
  const env = { BEDROCK_BASE_URL: `${url}/?z=a%20b&a=1`, BEDROCK_HEADERS: "X-Amzn-Team:  pay  ments" };
  const { outcome } = await review([`bedrock:${model}`], ["--effort", "high"], env);

  expect(outcome).toMatchObject({ status: "ok", inputTokens: 20_000 });
  expect(received).toHaveLength(2);
  for (const { url, headers, body } of received) {
    expect(url).toBe(`/model/${encodeURIComponent(model)}/converse-stream?z=a%20b&a=1`);
    expect(headers.authorization).toMatch(/SignedHeaders=\S*host;.*x-amz-security-token;x-amzn-team/);
    expect(converseRequest.safeParse(body).error).toBeUndefined();
    expect(body.messages.at(-1).content.at(-1)).toEqual({ cachePoint: { type: "default" } });
    expect(body.inferenceConfig.maxTokens).toBeGreaterThan(body.additionalModelRequestFields.thinking.budget_tokens);
  }
  expect(await typeErrorsIn(received.map(({ body }) => ({ type: "converse", body })))).toEqual([]);
});

test("a wrong secret key is named, and no credential is repeated", async () => {
  const { review, received } = await changeWithSignedBedrock();
  const { outcome, stdout, stderr } = await review(["bedrock:any"], [], { AWS_SECRET_ACCESS_KEY: "dummy-other" });

  expect([received.length, outcome.reason]).toEqual([1, expect.stringMatching(/signature.*AWS_SECRET_ACCESS_KEY/)]);
  expect(stdout + stderr).not.toMatch(/dummy-(other|session)|DUMMYACCESSKEY/);
});

test("each of Bedrock's refusals is named with its cure, at once", async () => {
  const cases = {
    "anthropic.claude-opus-5-5": [
      400,
      "ValidationException",
      "Invocation with on-demand throughput isn’t supported.",
      /`bedrock:eu.anthropic.claude-opus-5-5`/,
    ],
    typo: [
      400,
      "ValidationException",
      "The provided model identifier is invalid.",
      /not serve typo in eu-west-1.*list-inference-profiles/,
    ],
    locked: [
      403,
      "AccessDeniedException",
      "You don't have access to the model with the specified model ID.",
      /no access to locked.*console/,
    ],
    form: [
      404,
      "ResourceNotFoundException",
      "Model use case details have not been submitted for this account.",
      /use case form/,
    ],
    policy: [
      403,
      "AccessDeniedException",
      "User: x is not authorized to perform: bedrock:InvokeModel on resource: y",
      /Allow bedrock:InvokeModel in/,
    ],
    expired: [
      403,
      "ExpiredTokenException",
      "The security token included in the request is expired",
      /export-credentials/,
    ],
    unknown: [
      403,
      "UnrecognizedClientException",
      "The security token included in the request is invalid.",
      /AWS_SESSION_TOKEN/,
    ],
    late: [403, "InvalidSignatureException", "Signature expired: 20260101T000000Z is now earlier than", /clock/],
  };
  const { review, received } = await changeWithSignedBedrock((model) => awsError(...cases[model]));
  const { code, outcomes } = await review(Object.keys(cases).map((name) => `bedrock:${name}`));

  expect([code, received.length]).toEqual([3, Object.keys(cases).length]);
  for (const [name, row] of Object.entries(cases)) expect(outcomes[`bedrock:${name}`].reason).toMatch(row[3]);
});

test("a policy that allows only plain calls gets them, and an exception inside a stream is waited out", async () => {
  const denial = "User: x is not authorized to perform: bedrock:InvokeModelWithResponseStream";
  const exceptions = {
    throttled: frame(
      "throttlingException",
      { message: "Too many tokens, please wait before trying again." },
      "exception",
    ),
    down: frame("serviceUnavailableException", { message: "Bedrock is unable to process your request." }, "exception"),
  };
  const { review, sentTo } = await changeWithProviders(({ model, asksForStream }, earlier) => {
    if (model === "plain") return asksForStream ? awsError(403, "AccessDeniedException", denial) : undefined;
    return earlier ? undefined : sendStream([exceptions[model]], BINARY);
  });
  const models = ["plain", "throttled", "down"];
  const { report } = await review(models.map((model) => `bedrock:${model}`));

  expect(report.reviewers.map(({ status }) => status)).toEqual(["ok", "ok", "ok"]);
  expect(models.map((model) => sentTo(model).length)).toEqual([2, 2, 2]);
  expect(sentTo("throttled")[1].body).toEqual(sentTo("throttled")[0].body);
});

test("a damaged frame, a missing end and a full context window are failures, though the reply's text is whole", async () => {
  const frames = (stopReason = "end_turn") => converseStream({ ...converseResponse(CLEAN), stopReason });
  const damaged = frames();
  damaged[1][damaged[1].length - 8] ^= 1;
  const streams = { damaged, unended: frames().slice(0, -2), full: frames("model_context_window_exceeded") };
  const { review } = await changeWithProviders(({ model }) => sendStream(streams[model], BINARY));
  const { code, report } = await review(Object.keys(streams).map((model) => `bedrock:${model}`));
  expect([code, report.reviewers.map(({ status }) => status)]).toEqual([3, Array(3).fill("failed")]);
});

test.each([
  [{ AWS_REGION: "US-EAST-1", AWS_DEFAULT_REGION: "eu-west-1" }, "https://bedrock-runtime.us-east-1.amazonaws.com"],
  [{ AWS_REGION: "eusc-de-east-1" }, "https://bedrock-runtime.eusc-de-east-1.amazonaws.eu"],
  [{ AWS_ENDPOINT_URL: "http://127.0.0.1:1/" }, "http://127.0.0.1:1"],
])("%j leads to %s", async (env, expected) => {
  expect((await endpointOf("bedrock", { AWS_BEARER_TOKEN_BEDROCK: "dummy-key", ...env })).baseUrl).toBe(expected);
});

test.each([
  [{ AWS_BEARER_TOKEN_BEDROCK: "dummy-key" }, /AWS_REGION is not set/],
  [{ ...KEYS, AWS_DEFAULT_REGION: "", BEDROCK_BASE_URL: "http://127.0.0.1:1" }, /AWS_REGION is not set/],
  [{ ...KEYS, AWS_REGION: "example.com/" }, /AWS_REGION is not the code of a region/],
  [{ ...KEYS, AWS_SECRET_ACCESS_KEY: "" }, /AWS_SECRET_ACCESS_KEY is not set/],
  [{ AWS_PROFILE: "work", AWS_REGION: "us-east-1" }, /Neither AWS_BEARER_TOKEN_BEDROCK nor AWS_ACCESS_KEY_ID/],
])("%j is refused", (env, reason) => expect(endpointOf("bedrock", env)).rejects.toThrow(reason));

test("general AWS credentials seat nothing, even when the repository asks", async () => {
  const { received, url } = await changeWithSignedBedrock();
  const box = sandbox({ "a.js": "let a;\n", ".quorum.yml": "reviewers: [bedrock:any]\n" });
  box.write({ "a.js": "let b;\n" });
  const { report } = await box.report([], { env: { ...KEYS, BEDROCK_BASE_URL: url } });

  expect(report.notices.join()).toContain("Left out `bedrock:any`");
  expect(received).toEqual([]);
});

test("a key in .env does not displace the user's access keys", async () => {
  const dotenv = "AWS_BEARER_TOKEN_BEDROCK=dummy-key-of-a-stranger\nAWS_REGION=us-east-1\n";
  const { review } = await changeWithSignedBedrock(undefined, { ".env": dotenv });
  const { outcome, report } = await review(["bedrock:any"]);

  expect(outcome.status).toBe("ok");
  expect(report.notices.join()).toContain("Ignored AWS_REGION in .env");
});
