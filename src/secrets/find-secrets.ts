import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { SHAPES } from "./shapes.ts";

export type Secret = Readonly<{ name: string; start: number; value: string; certain: boolean }>;

// With filter-comments a diff could turn masking off. The rules for keys in PEM form are among our own shapes.
const SECRETLINT = {
  rules: rules
    .filter((rule) => !/filter-comments|privatekey|gcp/.test(rule.meta.id))
    .map((rule) => ({ id: rule.meta.id, rule })),
};

const PLACEHOLDER = /example|placeholder|your[_-]|x{8}|0{12}|^(pass(word)?|secret|changeme)$/i;
const URL_WITH_PASSWORD = /:\/\/[^:]*:([^@]+)@([^\s:/"']*)/;
const HOST_OF_NOBODY = /^[^.]*$|^127\.|(^|\.)(example(\.\w+)?|test|invalid|localhost|local)$/;

/** In order of position; they may overlap. */
export async function findSecrets(text: string): Promise<Secret[]> {
  return [...findByShape(text), ...(await findBySecretlint(text))]
    .map((secret) => ({ ...secret, certain: secret.certain && !PLACEHOLDER.test(secret.value.slice(0, 200)) }))
    .sort((a, b) => a.start - b.start);
}

function findByShape(text: string): Secret[] {
  return SHAPES.flatMap(({ name, pattern, certain, when }) =>
    [...text.matchAll(pattern)]
      .map((match) => ({ name, certain, value: match[1] ?? match[0], start: match.indices?.[1]?.[0] ?? match.index }))
      .filter(({ value }) => when?.(value) ?? true),
  );
}

async function findBySecretlint(content: string): Promise<Secret[]> {
  const { messages } = await lintSource({
    source: { content, filePath: "text", contentType: "text" },
    options: { config: SECRETLINT, noPhysicFilePath: true },
  });
  return messages.flatMap(({ ruleId, range, data }) => {
    // Some rules report a range that is off; their data holds the text itself.
    const quoted = Object.values(data ?? {}).map(String);
    const match =
      quoted.find((text) => content.slice(range[0], range[1] + 200).includes(text)) ?? content.slice(...range);
    const start = content.indexOf(match, range[0]);
    const url = URL_WITH_PASSWORD.exec(match);
    if (!url) return { name: `${ruleId.replace(/.*-rule-/, "")} credential`, start, value: match, certain: true };
    const [, password = "", host = ""] = url;
    if (/[${}<>]/.test(password)) return [];
    const at = start + match.indexOf(`:${password}@`) + 1;
    return { name: "password in a URL", start: at, value: password, certain: !HOST_OF_NOBODY.test(host) };
  });
}
