import { possibleSecret, type Secret } from "./secret.ts";
import { isReference } from "./values.ts";

// By indentation and not by a parser, because Helm templates and examples inside other files are no valid YAML.

type Line = Readonly<{ start: number; text: string; indent: number }>;

/** The lines that are indented further than the one at this position, without their indentation. */
export function blockBelow(text: string, position: number): Line[] {
  const header = text.slice(text.lastIndexOf("\n", position) + 1, position + 1);
  const depth = header.search(/[^\s-]/);
  const next = /[^\n]*\n([ \t]*)([^\r\n]*)/y;
  const lines: Line[] = [];
  next.lastIndex = position;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const [, indentation = "", content = ""] = match;
    if (content === "") continue;
    if (indentation.length <= depth) break;
    lines.push({ start: next.lastIndex - content.length, text: content, indent: indentation.length });
  }
  return lines;
}

const IS_SECRET = /\bkind["']?: *["']?Secret\b/;
const DATA = /(?<=^[ \t]{0,40})["']?(?:data|stringData)["']?: *\{?[ \t]*\r?$/gm;
const KEY = /^["']?[\w.-]+["']?:(?:\s+["']?|$)/;

function valuesOf(lines: readonly Line[], offset: number): Secret[] {
  return lines.flatMap(({ start, text, indent }) => {
    const key = indent === lines[0]?.indent ? (KEY.exec(text)?.[0] ?? "") : "";
    const value = text.slice(key.length).replace(/["'],?$/, "");
    const isNone = /^(?:[|>][+-]?$|#|$)/.test(value) || isReference(value.slice(0, 200));
    return isNone ? [] : possibleSecret(offset + start + key.length, value);
  });
}

/** Every value of a Kubernetes Secret, whatever its key is called. */
export function findKubernetesSecrets(text: string): Secret[] {
  const secrets: Secret[][] = [];
  let offset = 0;
  for (const document of text.split(/^(?=---)/m)) {
    let done = 0;
    for (const { index } of IS_SECRET.test(document) ? document.matchAll(DATA) : []) {
      if (index < done) continue;
      const lines = blockBelow(document, index);
      secrets.push(valuesOf(lines, offset));
      done = (lines.at(-1)?.start ?? 0) + 1;
    }
    offset += document.length;
  }
  return secrets.flat();
}
