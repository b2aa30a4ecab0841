import { googleDialect } from "./gemini.ts";

/** With an API key ("express mode"), Vertex AI is the Gemini API at another address, but for what this name turns on. */
export const connect = googleDialect("google.vertex.chat");
