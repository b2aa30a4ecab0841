import { createHash } from "node:crypto";

/** Fills `{{name}}` in one pass, so that a value is never read as a template. */
export const fill = (template: string, values: Readonly<Record<string, string>>): string =>
  template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => values[name]?.trim() ?? "").trim();

/**
 * Fences repository text as data. The tag is the text's own hash, so the text cannot hold its closing tag, and the same
 * text gives the same prompt for caches.
 */
export function fence(text: string): string {
  const tag = `data-${createHash("sha256").update(text).digest("hex").slice(0, 16)}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}

/** A heading over fenced text, or nothing if there is no text. */
export const section = (heading: string, text: string | undefined): string =>
  text ? `## ${heading}\n\n${fence(text)}` : "";

export const paragraphs = (...parts: readonly (string | undefined)[]): string => parts.filter(Boolean).join("\n\n");

/** A JSON Schema object as strict structured output wants it: closed, with every property required. */
export const closedObject = (properties: Readonly<Record<string, unknown>>): Record<string, unknown> => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
