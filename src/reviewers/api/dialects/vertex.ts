// The edge build leaves out Google's sign-in library, which an API key ("express mode") does not need.
import { createVertex } from "@ai-sdk/google-vertex/edge";
import type { Dialect } from "../dialect.ts";
import { googleModel } from "./google.ts";

export const connect: Dialect = ({ modelId, ...settings }) => googleModel(createVertex(settings)(modelId));
