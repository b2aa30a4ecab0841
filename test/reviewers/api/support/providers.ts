import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { expect, onTestFinished } from "vitest";
import { sandbox } from "../../../support/fixtures.ts";
import { reply, sendJson, serve } from "../../../support/scripted-model.ts";
import * as bedrock from "./bedrock.ts";
import type { MakersType } from "./makers-types.ts";
import * as requests from "./requests.ts";
import * as responses from "./responses.ts";
import * as streams from "./streams.ts";

const bearer = (headers: IncomingHttpHeaders) => headers.authorization?.replace(/^Bearer /, "");
const chat = {
  path: "/chat/completions",
  key: bearer,
  request: requests.chatRequest,
  makersType: "chat",
  respond: responses.chatResponse,
  stream: (plain, body) => streams.chatStream(plain, body.stream_options?.include_usage === true),
};
const openAi = {
  base: "/v1",
  path: "/responses",
  key: bearer,
  request: requests.responsesRequest,
  makersType: "responses",
  respond: responses.responsesResponse,
  stream: streams.responsesStream,
};
const google = {
  path: "/models/MODEL:generateContent",
  streamPath: "/models/MODEL:streamGenerateContent?alt=sse",
  key: (headers) => headers["x-goog-api-key"],
  request: requests.geminiRequest,
  makersType: "gemini",
  respond: responses.geminiResponse,
  stream: streams.geminiStream,
};

/**
 * `request` and `makersType` say what the API accepts. `respond` writes a plain response, and `stream` makes events of
 * it. A stream is asked for by `streamPath` where there is one, and otherwise by the field `stream`.
 */
const WIRES = {
  anthropic: {
    base: "/v1",
    path: "/messages",
    key: (headers) => headers["anthropic-version"] && headers["x-api-key"],
    request: requests.anthropicRequest,
    makersType: "anthropic",
    respond: responses.anthropicResponse,
    stream: streams.anthropicStream,
  },
  openai: openAi,
  gemini: { ...google, base: "/v1beta" },
  vertex: { ...google, base: "/v1/publishers/google", keyVariable: "VERTEX_GEMINI_API_KEY" },
  xai: { ...openAi, request: requests.xaiRequest, makersType: "xai" },
  openrouter: {
    ...chat,
    base: "/api/v1",
    request: requests.openRouterRequest,
    makersType: "openRouter",
    respond: (deed) => responses.chatResponse(deed, { cost: 0.0123 }),
    stream: (plain) => streams.chatStream(plain),
  },
  azure: { ...openAi, base: "/openai/v1", key: (headers) => headers["api-key"] },
  bedrock: {
    base: "",
    path: "/model/MODEL/converse",
    streamPath: "/model/MODEL/converse-stream",
    key: bearer,
    keyVariable: "AWS_BEARER_TOKEN_BEDROCK",
    request: bedrock.converseRequest,
    makersType: "converse",
    respond: bedrock.converseResponse,
    stream: bedrock.converseStream,
    streamType: "application/vnd.amazon.eventstream",
  },
  ollama: {
    base: "",
    path: "/api/chat",
    key: undefined,
    request: requests.ollamaRequest,
    makersType: "ollama",
    respond: responses.ollamaResponse,
    stream: streams.ollamaStream,
    streamType: "application/x-ndjson",
  },
  "openai-compatible": { ...chat, base: "/v1" },
};

/** Every kind, with a model where it has no default. */
export const ALL_KINDS = Object.keys(WIRES).map((kind) =>
  /ollama|compatible|azure|bedrock/.test(kind) ? `${kind}:local` : kind,
);

export const keyOf = (kind: string) => `dummy-key-of-${kind}`;
export const CLEAN = { says: JSON.stringify(reply()) };

type Request = {
  kind: string;
  model: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body;
  at: number;
  makersType: MakersType;
  asksForStream: boolean;
  /** A deed in this API's format, for a script that answers on the wire by itself. */
  plain: (deed: responses.Deed) => object;
  events: (deed: responses.Deed) => string[];
};
/** `earlier` counts the requests that this model got before. Returning nothing gives a clean review. */
export type Script = (
  request: Request,
  earlier: number,
) => responses.Deed | ((response: ServerResponse) => unknown) | undefined;

function violationsOf(kind: string, path: string, { url, headers, body }): string[] {
  const wire = WIRES[kind];
  const violations = [
    url !== `/${kind}${wire.base}${path}` && `no ${url}`,
    wire.key && wire.key(headers) !== keyOf(kind) && "wrong key",
    wire.request.safeParse(body).error?.message,
  ];
  return violations.filter(Boolean).map((violation) => `${kind}: ${violation}`);
}

/** All providers on one port. A request that its provider would refuse fails the test. */
async function startProviders(script: Script) {
  const received: Request[] = [];
  const violations: string[] = [];
  const server = await serve(({ url = "", headers }, raw, response) => {
    const kind = url.split("/")[1];
    const wire = WIRES[kind];
    const body = JSON.parse(raw);
    const inPath = /(?<=models\/).+(?=:)|(?<=model\/)[^/]+/.exec(url)?.[0];
    const model = body.model ?? decodeURIComponent(inPath);
    const asksForStream = wire.streamPath
      ? url.includes(wire.streamPath.replace("MODEL", inPath))
      : body.stream === true;
    const path = (asksForStream && wire.streamPath) || wire.path;
    violations.push(...violationsOf(kind, path.replace("MODEL", inPath), { url, headers, body }));

    const earlier = received.filter((other) => other.kind === kind && other.model === model).length;
    const { makersType, respond: plain } = wire;
    const events = (deed) => wire.stream(plain(deed), body);
    const request = {
      kind,
      model,
      headers,
      raw,
      body,
      at: performance.now(),
      makersType,
      asksForStream,
      plain,
      events,
    };
    received.push(request);
    const deed = script(request, earlier) ?? CLEAN;
    if (typeof deed === "function") return deed(response);
    return (asksForStream ? streams.sendStream(events(deed), wire.streamType) : sendJson(200, plain(deed)))(response);
  });
  onTestFinished(() => {
    server.close();
    expect(violations).toEqual([]);
  });
  const variables = Object.entries(WIRES).flatMap(([kind, wire]) => {
    const prefix = kind.toUpperCase().replace("-", "_");
    return [
      [`${prefix}_BASE_URL`, `${server.url}/${kind}${wire.base}`],
      ["keyVariable" in wire ? wire.keyVariable : `${prefix}_API_KEY`, keyOf(kind)],
    ];
  });
  return { url: server.url, received, env: Object.fromEntries(variables) };
}

export const CHANGED_LINE = "export const total = (prices) => prices.reduce((a, b) => a + b);";

/** A repository with a one-line change, and the providers to review it. */
export async function changeWithProviders(script: Script = () => undefined, files = {}) {
  const box = sandbox({ "cart.js": "export const total = (prices) => prices.reduce((a, b) => a + b, 0);\n", ...files });
  box.write({ "cart.js": `${CHANGED_LINE}\n` });
  const providers = await startProviders(script);
  Object.assign(box.env, providers.env);

  /** One run with these reviewers. `outcomes` holds each one's row of the report, by name. */
  async function review(reviewers: string[], flags: string[] = [], env = {}) {
    const seats = reviewers.flatMap((name) => ["--reviewer", name]);
    const run = await box.report([...seats, "--no-cache", "--no-cross-check", ...flags], { env });
    const outcomes = Object.fromEntries(run.report.reviewers.map((outcome) => [outcome.name, outcome]));
    return { ...run, outcomes, outcome: outcomes[reviewers[0]] };
  }

  const sentTo = (name: string) => providers.received.filter(({ kind, model }) => [kind, model].includes(name));
  return { box, review, sentTo, ...providers };
}

export const errorResponse = (status: number, message: string, headers = {}) =>
  sendJson(status, { error: { message } }, headers);
