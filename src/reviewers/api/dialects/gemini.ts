import { createGoogleGenerativeAI } from "@ai-sdk/google";
import type { Dialect } from "../dialect.ts";
import { googleModel } from "./google.ts";

export const connect: Dialect = ({ modelId, ...settings }) => googleModel(createGoogleGenerativeAI(settings)(modelId));
