import { decodeText, formatNumber } from "../../text.ts";
import { MAX_REPLY_BYTES } from "../reviewer.ts";
import { diagnoseConnection } from "./diagnose-connection.ts";
import { diagnoseResponse } from "./diagnose-response.ts";
import type { Endpoint } from "./endpoint.ts";
import { CallError } from "./fault.ts";

async function readBody(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Leaving the loop cancels the download.
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) {
      const reason = `The reply is over the limit of ${formatNumber(MAX_REPLY_BYTES / 1e6)} MB. Try another model.`;
      throw new CallError({ kind: "call", reason });
    }
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

/** Providers refuse JSON that holds half of a surrogate pair. `JSON.stringify` writes only such halves as escapes. */
const wellFormed = (json: string): string =>
  json.replace(/\\(\\|ud[89a-f][0-9a-f]{2})/g, (sequence, rest) => (rest === "\\" ? sequence : "\ufffd"));

/** A `fetch` that hands the SDK only whole JSON replies, so that every provider's faults are read in one way. */
export function checkedFetch(plainFetch: typeof fetch, endpoint: Endpoint, modelId: string): typeof fetch {
  return async (input, init) => {
    try {
      const sent = typeof init?.body === "string" ? wellFormed(init.body) : init?.body;
      // A redirect would carry the key and the code to a host that the user did not choose.
      const response = await plainFetch(input, { ...init, body: sent, redirect: "manual" });
      const body = await readBody(response);
      const fault = diagnoseResponse(response, body, endpoint, modelId);
      if (fault) throw new CallError(fault);
      return new Response(body);
    } catch (error) {
      throw error instanceof CallError ? error : new CallError(diagnoseConnection(error, endpoint));
    }
  };
}
