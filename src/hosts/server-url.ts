import { type Environment, variable } from "../base/environment.ts";
import { QuorumError } from "../base/errors.ts";

/** The address in a variable, without a closing slash. */
export function urlIn(env: Environment, name: string): string | undefined {
  const url = variable(env, name)?.replace(/\/+$/, "");
  if (url === undefined || (/^https?:\/\//i.test(url) && URL.canParse(url))) return url;
  throw new QuorumError(`${name} is not an HTTP or HTTPS address.`, "Set it to the form https://git.example.com.");
}
