import { QuorumError } from "../../../base/errors.ts";

const NAME = /^[\w!#$%&*+.^`|~-]+$/;
/** These describe the connection or the body, so the HTTP client must choose them. */
const RESERVED = /^(host|connection|keep-alive|upgrade|expect|te|transfer-encoding|content-(length|encoding))$/i;

function flawOf(name: string, value: string): string | undefined {
  if (!NAME.test(name)) return "is not of the form `name: value`";
  if (RESERVED.test(name)) return `sets ${name.toLowerCase()}, which only the HTTP client can set`;
  if (value === "") return "has no value";
  if (/[^\t -~]/.test(value)) return "holds a character outside printable ASCII";
  return /\\n\s*[\w-]+:/.test(value) ? "holds the two characters \\n where a line break belongs" : undefined;
}

/** Reads `name: value`, one a line. An error gives only the line's number, since any part of it may be a secret. */
export function parseHeaders(text: string, variableName: string): Headers {
  const headers = new Headers();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    const colon = line.indexOf(":");
    const name = line.slice(0, Math.max(colon, 0)).trim();
    const value = line.slice(colon + 1).trim();
    const flaw = flawOf(name, value);
    if (flaw) {
      throw new QuorumError(
        `Line ${index + 1} of ${variableName} ${flaw}.`,
        "Write one header on each line, as in `X-Team: payments`.",
      );
    }
    headers.append(name, value);
  }
  return headers;
}
