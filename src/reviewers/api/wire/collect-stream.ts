import type { LanguageModelV3Content, LanguageModelV3StreamPart, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { ModelResponse } from "../dialect.ts";

type Block = { type: "text" | "reasoning"; text: string; providerMetadata?: SharedV3ProviderMetadata | undefined };

/** A stream without a finish. `error` is from an SDK that could not follow it, or that alone could decode the error. */
type Unfinished = Readonly<{ error?: unknown }>;

/** Called for each piece of the reply, with the text that it adds. */
export type OnPiece = (kind: "reasoning" | "text" | "tool", text: string) => void;

type BlockPart = Extract<LanguageModelV3StreamPart, { type: `${Block["type"]}-${string}` }>;

const isOfBlock = (part: LanguageModelV3StreamPart): part is BlockPart => /^(text|reasoning)-/.test(part.type);

/** Puts a stream's parts together as the reply that a plain body would have held. */
export async function collectStream(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  onPiece: OnPiece,
): Promise<ModelResponse | Unfinished> {
  const content: LanguageModelV3Content[] = [];
  const blocks = new Map<string, Block>();

  function addToBlock(part: BlockPart): void {
    const type = part.type.startsWith("text") ? "text" : "reasoning";
    const key = `${type} ${part.id}`;
    // An id may be used again once its block has ended.
    const open = part.type.endsWith("-start") ? undefined : blocks.get(key);
    const block: Block = open ?? { type, text: "" };
    if (!open) content.push(block);
    blocks.set(key, block);
    const delta = "delta" in part ? part.delta : "";
    block.text += delta;
    block.providerMetadata = part.providerMetadata ?? block.providerMetadata;
    onPiece(type, delta);
  }

  for await (const part of stream) {
    if (isOfBlock(part)) addToBlock(part);
    if (part.type === "tool-input-delta") onPiece("tool", part.delta);
    if (part.type === "tool-call") content.push(part);
    if (part.type === "error") return part;
    if (part.type !== "finish") continue;
    const { finishReason, usage, providerMetadata } = part;
    // The SDKs make up a finish when a stream just ends, and leave its reason at this.
    if (finishReason.unified === "other" && finishReason.raw === undefined) break;
    return { content, finishReason, usage, providerMetadata, warnings: [] };
  }
  return {};
}
