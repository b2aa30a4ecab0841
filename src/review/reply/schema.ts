import { CONFIDENCES, SEVERITIES } from "../../finding/report.ts";
import { closedObject } from "../prompts/compose.ts";

const TEXT = { type: "string" };

/** Models write fields in this order: they look at the code before they judge it, and sum up last. */
const schemaWith = (more: object): Record<string, unknown> =>
  closedObject({
    findings: {
      type: "array",
      items: closedObject({
        file: TEXT,
        line: { type: "integer" },
        endLine: { type: ["integer", "null"] },
        quote: TEXT,
        alsoAt: { type: "array", items: closedObject({ file: TEXT, line: { type: "integer" } }) },
        title: TEXT,
        description: TEXT,
        impact: TEXT,
        category: TEXT,
        ...more,
        severity: { type: "string", enum: SEVERITIES },
        confidence: { type: "string", enum: CONFIDENCES },
        fix: { type: ["string", "null"] },
        earlier: { type: ["string", "null"] },
      }),
    },
    outcome: { type: "string", enum: ["clean", "defects", "unreadable"] },
    summary: TEXT,
  });

export const REPLY_SCHEMA = schemaWith({});

/** With the fields that only some reviews ask for, so that no other review pays for them. */
export const replySchemaWith = (asks: Readonly<{ rule: boolean; english: boolean }>): typeof REPLY_SCHEMA =>
  schemaWith({
    ...(asks.english && { english: closedObject({ title: TEXT, description: TEXT }) }),
    ...(asks.rule && { rule: { type: ["string", "null"] } }),
  });
