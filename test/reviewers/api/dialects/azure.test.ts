import { expect, onTestFinished, test } from "vitest";
import { endpointOf } from "../../../../src/reviewers/api/endpoint.ts";
import { sendJson, serve } from "../../../support/scripted-model.ts";
import { typeErrorsIn } from "../support/makers-types.ts";
import { CLEAN, changeWithProviders } from "../support/providers.ts";
import { chatResponse, responsesResponse } from "../support/responses.ts";
import { chatStream, responsesStream, sendStream } from "../support/streams.ts";

const NOTES = { "notes.txt": "The cart may be empty.\n" };
const azureError = (status: number, code: string, message: string) => sendJson(status, { error: { code, message } });

/** A resource that serves both APIs at any path. With tools on offer, its model first reads a file. */
async function changeWithAzure(script = (_body) => undefined) {
  const received = [];
  const server = await serve(({ url, headers }, raw, response) => {
    const body = JSON.parse(raw);
    received.push({ url, headers, body });
    const deed = body.tools && !raw.includes("may be empty") ? { calls: "read", with: { path: "notes.txt" } } : CLEAN;
    const events = body.messages ? chatStream(chatResponse(deed)) : responsesStream(responsesResponse(deed));
    return (script(body) ?? sendStream(events))(response);
  });
  onTestFinished(server.close);
  const { box, review } = await changeWithProviders(undefined, NOTES);
  Object.assign(box.env, { AZURE_BASE_URL: undefined, AZURE_OPENAI_ENDPOINT: server.url });
  return { review, received, url: server.url };
}

const HOST = "https://acme.openai.azure.com";

test.each([
  [{ AZURE_RESOURCE_NAME: "Acme" }, "/openai/v1"],
  [{ AZURE_OPENAI_ENDPOINT: `${HOST}/`, AZURE_RESOURCE_NAME: "other" }, "/openai/v1"],
  [{ AZURE_API_BASE: `${HOST}/openai/` }, "/openai/v1"],
  [{ AZURE_OPENAI_ENDPOINT: `${HOST}/api/projects/p` }, "/api/projects/p/openai/v1"],
  [{ AZURE_OPENAI_ENDPOINT: `${HOST}/team` }, "/team/openai/v1"],
  [{ AZURE_BASE_URL: `${HOST}/team` }, "/team"],
  [{ AZURE_BASE_URL: `${HOST}/openai/v1/responses` }, "/openai/v1"],
  [{ AZURE_BASE_URL: `${HOST}/openai/v1`, OPENAI_API_VERSION: "2024-10-21" }, "/openai/v1"],
  [{ AZURE_BASE_URL: HOST, AZURE_API_VERSION: "preview" }, "/openai/v1?api-version=preview"],
  [{ AZURE_BASE_URL: HOST, OPENAI_API_VERSION: "2024-10-21" }, "/openai/deployments?api-version=2024-10-21"],
  [
    { AZURE_BASE_URL: `${HOST}/openai/responses?api-version=2025-04-01-preview`, OPENAI_API_VERSION: "2024-10-21" },
    "/openai?api-version=2025-04-01-preview",
  ],
  [
    { AZURE_OPENAI_ENDPOINT: `${HOST}/openai/deployments/prod/chat/completions?api-version=2025-01-01-preview` },
    "/openai/deployments/prod?api-version=2025-01-01-preview",
  ],
])("%j leads to %s", async (env, expected) => {
  const { baseUrl, query } = await endpointOf("azure", { AZURE_OPENAI_API_KEY: "dummy-key", ...env });
  expect([baseUrl, query].filter(Boolean).join("?")).toBe(HOST + expected);
});

test.each([
  [{}, /Neither AZURE_OPENAI_ENDPOINT nor AZURE_RESOURCE_NAME/],
  [{ AZURE_RESOURCE_NAME: "example.com/#" }, /AZURE_RESOURCE_NAME is not a resource's name/],
  [{ AZURE_OPENAI_ENDPOINT: "acme.openai.azure.com" }, /AZURE_OPENAI_ENDPOINT is not an http/],
])("%j is refused", (env, reason) =>
  expect(endpointOf("azure", { AZURE_API_KEY: "dummy-key", ...env })).rejects.toThrow(reason),
);

test("an older API version gets streamed chat completions, with effort and a tool round, in OpenAI's types", async () => {
  const { review, received } = await changeWithAzure();
  const { outcome } = await review(["azure:team reviews"], ["--effort", "high"], { OPENAI_API_VERSION: "2024-10-21" });

  expect(outcome).toMatchObject({ status: "ok", inputTokens: 20_000 });
  const url = "/openai/deployments/team%20reviews/chat/completions?api-version=2024-10-21";
  expect(received).toMatchObject(Array(2).fill({ url, body: { stream: true, reasoning_effort: "high" } }));
  expect(await typeErrorsIn(received.map(({ body }) => ({ type: "chat", body })))).toEqual([]);
});

test("an Entra token goes as a bearer, and a key as api-key", async () => {
  const { review, received } = await changeWithAzure();
  await review(["azure:prod"], ["--no-explore"], { AZURE_API_KEY: undefined, AZURE_OPENAI_AD_TOKEN: "dummy-token" });
  await review(["azure:prod"], ["--no-explore"], { AZURE_API_KEY: undefined, AZURE_OPENAI_API_KEY: "dummy-key" });

  expect(received.map(({ url, headers }) => [url, headers.authorization, headers["api-key"]])).toEqual([
    ["/openai/v1/responses", "Bearer dummy-token", undefined],
    ["/openai/v1/responses", undefined, "dummy-key"],
  ]);
});

test("a model that does not reason, on a version without schemas, loses those two and keeps its tools", async () => {
  const { review, received } = await changeWithAzure((body) => {
    if (body.reasoning_effort) return azureError(400, "", "Unrecognized request argument supplied: reasoning_effort");
    const old = "response_format value as json_schema is enabled only for api versions 2024-08-01-preview and later";
    return body.response_format && azureError(400, "BadRequest", old);
  });
  const { outcome } = await review(["azure:prod"], [], { AZURE_OPENAI_API_VERSION: "2024-06-01" });
  expect([outcome.status, received.length, received.at(-1).body.messages.at(-1).role]).toEqual(["ok", 4, "tool"]);
});

test("each of Azure's refusals is named with its cure, at once", async () => {
  const cases = {
    absent: [
      404,
      "DeploymentNotFound",
      "The API deployment for this resource does not exist.",
      /no deployment absent.*azure:DEPLOYMENT/,
    ],
    version: [400, "BadRequest", "API version not supported", /2025-09-09-preview in AZURE_API_VERSION, or remove/],
    path: [404, "404", "Resource not found", /URL in AZURE_OPENAI_ENDPOINT or the API version/],
    key: [
      401,
      "401",
      "Access denied due to invalid subscription key or wrong API endpoint.",
      /AZURE_API_KEY is a key of/,
    ],
    keyless: [403, "AuthenticationTypeDisabled", "Key based authentication is disabled for this resource.", /AD_TOKEN/],
    role: [401, "PermissionDenied", "The principal `x` lacks the required data action", /OpenAI User/],
    network: [403, "403", "Access denied due to Virtual Network/Firewall rules.", /Networking/],
    llama: [400, "", "The requested operation is unsupported.", /not serve the Responses API.*2024-10-21/],
  };
  const { review, received } = await changeWithAzure(({ model }) => azureError(...cases[model]));
  const names = Object.keys(cases).map((name) => `azure:${name}`);
  const { code, outcomes } = await review(names, [], { AZURE_API_VERSION: "2025-09-09-preview" });

  expect([code, received.length]).toEqual([3, names.length]);
  for (const [name, row] of Object.entries(cases)) expect(outcomes[`azure:${name}`].reason).toMatch(row[3]);
});
