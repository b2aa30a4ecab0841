import type { Certainty, Secret } from "./secret.ts";
import { isDocumented, isMadeUpToken, isManualsPassword, isReference, looksRandom } from "./values.ts";

/** People leave `@`, `/` and `#` in a password unescaped, so it runs to the last `@` before the host. */
const USER_AND_PASSWORD =
  /:\/\/([^\s:/"'`]{0,100}):((?!\d{1,5}[/?#,])(?:[^\s"'`@]|@(?=[^\s"'`/?,]{0,100}@)){1,200})@([\w[${<%][^\s:/?"'`,;)]{0,200})/dg;

const DEVELOPMENT_HOST =
  /^[^.]*$|^(?:127\.|0\.0\.0\.0|10\.0\.2\.2$|172\.17\.0\.1$)|[{<]|(?:^|\.)(?:example(?:\.\w+){0,2}|test|invalid|localhost|localdomain|local|svc|(?:docker|containers|minikube)\.internal|localtest\.me|lvh\.me)$/i;
const NOBODY = /^(?:my|your|some|test)?[_-]?(?:user|username|name|login|foo|john|jane|alice|bob)\d?$/i;

/** The password of a real host is proven only if it is too odd to be an example. */
function certaintyOf(user: string, password: string, host: string): Certainty {
  if (DEVELOPMENT_HOST.test(host) || password === user || isManualsPassword(password)) return "possible";
  if (isDocumented(password) || (password.length >= 20 && isMadeUpToken(password))) return "possible";
  const isOdd = password.length >= 8 && /\d[a-z]|[a-z][^\w.-]+\w/i.test(password) && /\d/.test(password);
  if (isOdd || looksRandom(password)) return "proven";
  return NOBODY.test(user) || password.length < 6 ? "possible" : "likely";
}

export function findUrlPasswords(text: string): Secret[] {
  return [...text.matchAll(USER_AND_PASSWORD)].flatMap((match) => {
    const [, user = "", value = "", host = ""] = match;
    if (isReference(value) || /^[$%{<].*\/|\/\//.test(value)) return [];
    const start = match.indices?.[2]?.[0] ?? 0;
    return { name: "password in a URL", start, value, certainty: certaintyOf(user, value, host) };
  });
}
