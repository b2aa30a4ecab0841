import { sha256 } from "../hash.ts";

/**
 * Fences repository text as data. The tag is the text's own hash, so the text cannot hold its closing tag, and the same
 * text gives the same prompt for caches.
 */
export function fence(text: string): string {
  const tag = `data-${sha256(text).slice(0, 16)}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}
