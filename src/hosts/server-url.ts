import { type Environment, variable } from "../base/environment.ts";
import { QuorumError } from "../base/errors.ts";

/** The address in a variable, without a closing slash. */
export function urlIn(env: Environment, name: string): string | undefined {
  const url = variable(env, name)?.replace(/\/+$/, "");
  if (url === undefined || (/^https?:\/\//i.test(url) && URL.canParse(url))) return url;
  throw new QuorumError(`${name} is not an HTTP or HTTPS address.`, "Set it to the form https://git.example.com.");
}

// A parenthesis would end a Markdown link.
const encode = (part: string): string =>
  encodeURIComponent(Buffer.from(part).toString()).replace(/[()]/g, (mark) => (mark === "(" ? "%28" : "%29"));

/** A file's path, as part of an address. */
export const encodePath = (path: string): string => path.split("/").map(encode).join("/");
