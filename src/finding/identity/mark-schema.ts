import * as z from "zod/mini";
import type { CodeMark } from "./code-mark.ts";

const RANK = z.readonly(z.tuple([z.int(), z.int()]));

export const CODE_MARK: z.ZodMiniType<CodeMark> = z.object({
  first: z.string(),
  all: z.string(),
  count: z.int().check(z.positive()),
  lead: z.int().check(z.nonnegative()),
  scope: z.nullable(z.string()),
  position: z.optional(
    z.object({
      owner: z.string(),
      name: z.string(),
      body: z.string(),
      above: z.string(),
      below: z.string(),
      copies: z.int(),
      inOwner: RANK,
      inNeighbours: RANK,
    }),
  ),
  places: z.optional(z.array(z.string())),
});
