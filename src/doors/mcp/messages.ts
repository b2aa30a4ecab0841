import { deserializeMessage } from "@modelcontextprotocol/server";
import { fieldsOf, parseJson } from "../../base/text/json.ts";

const MAX_MESSAGE_CHARACTERS = 1_000_000;
const [PARSE_ERROR, INVALID_REQUEST] = [-32700, -32600];

/** Each line of the input. One past the limit is cut just beyond it. */
async function* linesOf(input: AsyncIterable<string>): AsyncGenerator<string> {
  let line = "";
  for await (const chunk of input) {
    for (const [index, part] of chunk.split("\n").entries()) {
      if (index > 0) yield line;
      line = ((index > 0 ? "" : line) + part).slice(0, MAX_MESSAGE_CHARACTERS + 1);
    }
  }
}

function errorIn(line: string): { code: number; message: string } | undefined {
  if (line.length > MAX_MESSAGE_CHARACTERS)
    return { code: INVALID_REQUEST, message: "The message is past the limit of 1 MB." };
  try {
    deserializeMessage(line);
    return undefined;
  } catch (error) {
    return error instanceof SyntaxError
      ? { code: PARSE_ERROR, message: "The line is not JSON." }
      : { code: INVALID_REQUEST, message: "The line is not a JSON-RPC 2.0 message." };
  }
}

/** The valid messages. The SDK would leave the sender of any other waiting, and ends at one that is too long. */
export async function* validMessages(
  input: AsyncIterable<string>,
  answer: (reply: object) => void,
): AsyncGenerator<string> {
  for await (const line of linesOf(input)) {
    const message = line.replace(/^\uFEFF/, "");
    if (!message.trim()) continue;
    const error = errorIn(line.length > MAX_MESSAGE_CHARACTERS ? line : message);
    const { id } = error ? fieldsOf(parseJson(message)) : {};
    if (error) answer({ jsonrpc: "2.0", id: typeof id === "string" || typeof id === "number" ? id : null, error });
    else yield `${message}\n`;
  }
}
