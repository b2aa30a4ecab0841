import { register } from "node:module";

// The languages import their queries as text, which the bundler does elsewhere. This holds for what is
// loaded later, with `await import()`.
const LOADER = `import { readFileSync } from "node:fs";
export const load = (url, context, next) => url.endsWith(".scm")
  ? { format: "module", shortCircuit: true, source: "export default " + JSON.stringify(readFileSync(new URL(url), "utf8")) }
  : next(url, context);`;
register(`data:text/javascript,${encodeURIComponent(LOADER)}`);
