// The repository and the findings from which the first release wrote `format-1.json`.
import { BAD_LINE, cart, GOOD_LINE, OFF_BY_ONE } from "../flows/pull-request/shop.ts";

export const BASE = { "src/cart.js": cart(GOOD_LINE) };
export const CHANGE = {
  "src/cart.js": cart(BAD_LINE),
  "src/run.js": 'export function backup() {\n  const cmd = "tar cf backup.tar data";\n  return execSync(cmd);\n}\n',
  "src/token.js": `export const token = "${["ghp", "k3Jx9QmZ2vLw8RtYb5NcHd7FgS1aPe4UoI6q"].join("_")}";\n`,
};
export const INJECTION = {
  file: "src/run.js",
  severity: "critical",
  title: "Command injection",
  quote: "return execSync(cmd);",
};
export const FINDINGS = [OFF_BY_ONE, INJECTION];
