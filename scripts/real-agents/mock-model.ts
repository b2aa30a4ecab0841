import { sendJson, serve } from "../../test/support/scripted-model.ts";
import { type Move, WIRE_FORMATS } from "./wire-formats.ts";

export type Turn = {
  wire: string;
  /** The whole request, to search in. */
  raw: string;
  body: ReturnType<typeof JSON.parse>;
  /** The names of the tools on offer, and the results of the calls so far. */
  tools: string[];
  results: string[];
};

export type Player = (turn: Turn) => Move | { status: number; error: object };

/** A model on loopback that speaks the wire formats of Anthropic, OpenAI (both) and Gemini. */
export async function startMockModel(play: Player) {
  const turns: Turn[] = [];
  const server = await serve(({ method, headers, url = "" }, raw, response) => {
    // Codex tries a WebSocket first, and retries for seconds on any other status.
    if (headers.upgrade) return response.writeHead(426).end();
    const [wire, format] = Object.entries(WIRE_FORMATS).find(([, { path }]) => path.test(url)) ?? [];
    if (method !== "POST" || !wire || !format) return sendJson(404, { error: { message: "Not found" } })(response);

    const body = JSON.parse(raw);
    const turn = { wire, raw, body, tools: format.tools(body), results: format.results(body) };
    turns.push(turn);
    const move = play(turn);
    if ("status" in move) return sendJson(move.status, { type: "error", error: move.error })(response);
    const events = format.events(move, String(turns.length), body);
    if (!body.stream && !url.includes(":stream")) return sendJson(200, format.whole(events, move))(response);

    const lines = events.map(
      (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
    );
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(lines.join("") + (wire === "chat" ? "data: [DONE]\n\n" : ""));
  });
  return { ...server, turns };
}
