import { fence } from "../../base/text/fence.ts";

/** Fills `{{name}}` in one pass, so that a value is never read as a template. */
export const fill = (template: string, values: Readonly<Record<string, string>>): string =>
  template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => values[name]?.trim() ?? "").trim();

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
