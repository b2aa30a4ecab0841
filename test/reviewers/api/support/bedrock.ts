// Bedrock's Converse API: its responses, its binary event stream, and its check of a signature.
import { createHash, createHmac } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { EventStreamCodec } from "@smithy/eventstream-codec";
import { SignatureV4 } from "@smithy/signature-v4";
import { z } from "zod";
import { type Deed, endOf, SIGNATURE, wordsOf } from "./responses.ts";
import { piecesOf } from "./streams.ts";

const { array, enum: oneOf, int, literal, looseObject, strictObject: fields, string, union } = z;
const text = string().min(1);
const cachePoint = fields({ cachePoint: fields({ type: literal("default") }) });
const block = union([
  fields({ text }),
  fields({ reasoningContent: fields({ reasoningText: fields({ text: string(), signature: text }) }) }),
  fields({ toolUse: fields({ toolUseId: text, name: text, input: looseObject({}) }) }),
  fields({ toolResult: fields({ toolUseId: text, content: array(fields({ text })) }) }),
  cachePoint,
]);
const toolSpec = fields({ name: text, description: text, inputSchema: fields({ json: looseObject({}) }) });

export const converseRequest = fields({
  system: array(union([fields({ text }), cachePoint])),
  messages: array(fields({ role: oneOf(["user", "assistant"]), content: array(block) })),
  inferenceConfig: fields({ maxTokens: int().positive() }).optional(),
  additionalModelRequestFields: looseObject({}).optional(),
  additionalModelResponseFieldPaths: array(text).optional(),
  toolConfig: fields({ tools: array(fields({ toolSpec })).min(1) }).optional(),
}).refine(({ messages, toolConfig }) => toolConfig || !JSON.stringify(messages).includes('"toolUse":'));

export const converseResponse = (deed: Deed) => ({
  output: {
    message: {
      role: "assistant",
      content: [
        { reasoningContent: { reasoningText: { text: "Let me see.", signature: SIGNATURE } } },
        "calls" in deed
          ? { toolUse: { toolUseId: "tooluse_1", name: deed.calls, input: deed.with } }
          : { text: wordsOf(deed) },
      ],
    },
  },
  stopReason: endOf(deed, ["end_turn", "tool_use", "max_tokens", "content_filtered"]),
  usage: {
    inputTokens: 1500,
    cacheWriteInputTokens: 500,
    cacheReadInputTokens: 8000,
    outputTokens: 1000,
    totalTokens: 11_000,
  },
});

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
);

/** AWS pads each event with a field `p`. */
export const frame = (name: string, data: object, type = "event") =>
  codec.encode({
    headers: {
      ":message-type": { type: "string", value: type },
      [`:${type}-type`]: { type: "string", value: name },
      ":content-type": { type: "string", value: "application/json" },
    },
    body: Buffer.from(JSON.stringify({ ...data, p: "abcdef" })),
  });

function deltasOf({ text, toolUse, reasoningContent }) {
  if (toolUse) return piecesOf(JSON.stringify(toolUse.input)).map((input) => ({ toolUse: { input } }));
  if (!reasoningContent) return piecesOf(text).map((text) => ({ text }));
  const { text: thought, signature } = reasoningContent.reasoningText;
  return [...piecesOf(thought).map((text) => ({ text })), { signature }].map((piece) => ({ reasoningContent: piece }));
}

export const converseStream = ({ output, stopReason, usage }) => [
  frame("messageStart", { role: "assistant" }),
  ...output.message.content.flatMap((block, contentBlockIndex) => {
    const start = block.toolUse && { toolUse: { toolUseId: block.toolUse.toolUseId, name: block.toolUse.name } };
    return [
      ...(start ? [frame("contentBlockStart", { contentBlockIndex, start })] : []),
      ...deltasOf(block).map((delta) => frame("contentBlockDelta", { contentBlockIndex, delta })),
      frame("contentBlockStop", { contentBlockIndex }),
    ];
  }),
  frame("messageStop", { stopReason }),
  frame("metadata", { usage, metrics: { latencyMs: 1 } }),
];

class Sha256 {
  hash;
  constructor(secret?) {
    this.hash = secret ? createHmac("sha256", secret) : createHash("sha256");
  }
  update = (data) => void this.hash.update(data);
  digest = async () => this.hash.digest();
}

type Received = { url: string; headers: IncomingHttpHeaders; raw: string };

/** The `Authorization` header that AWS's own signer gives for a request as it arrived. */
export async function signatureByAws({ url, headers, raw }: Received, credentials, region: string) {
  const names = /SignedHeaders=([^,]+)/.exec(headers.authorization ?? "")?.[1].split(";") ?? [];
  const { pathname: path, searchParams } = new URL(url, "http://127.0.0.1");
  const signer = new SignatureV4({ credentials, region, service: "bedrock", sha256: Sha256, applyChecksum: false });
  const signed = await signer.sign(
    {
      method: "POST",
      path,
      query: Object.fromEntries(searchParams),
      headers: Object.fromEntries(names.map((name) => [name, headers[name]])),
      body: raw,
    },
    { signingDate: new Date(String(headers["x-amz-date"]).replace(/(....)(..)(..T..)(..)/, "$1-$2-$3:$4:")) },
  );
  return signed.headers.authorization;
}
