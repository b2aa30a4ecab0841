import { createFetch } from "../../src/base/http.ts";
import { serve } from "../../test/support/scripted-model.ts";

/** One request and all that the server sent back. `messages` are the JSON objects of a stream or a plain body. */
export type Exchange = {
  request: string;
  status: number;
  isStream: boolean;
  messages: ReturnType<typeof JSON.parse>[];
};

function messagesIn(text: string, isStream: boolean): Exchange["messages"] {
  const texts = isStream ? text.split("\n").map((line) => line.replace(/^data: ?/, "")) : [text];
  return texts.filter((part) => part.startsWith("{")).map((part) => JSON.parse(part));
}

/** Stands between Quorum and a server, so that a report can be held against what the server really said. */
export function listenIn(serverUrl: string, onExchange: (exchange: Exchange) => void) {
  const fetch = createFetch({});
  return serve(async (request, body, response) => {
    const isPassedOn = ([name]: [string, unknown]): boolean => /^(content-type|authorization|x-|anthropic-)/.test(name);
    const headers = Object.entries(request.headers).filter(isPassedOn) as [string, string][];
    const answer = await fetch(serverUrl + request.url, { method: "POST", headers, body });
    const type = answer.headers.get("content-type") ?? "";
    response.writeHead(answer.status, { "content-type": type });
    const chunks: Uint8Array[] = [];
    for await (const chunk of answer.body ?? []) {
      chunks.push(chunk);
      response.write(chunk);
    }
    const isStream = /event-stream|ndjson/.test(type);
    const messages = messagesIn(Buffer.concat(chunks).toString(), isStream);
    onExchange({ request: body, status: answer.status, isStream, messages });
    response.end();
  });
}
