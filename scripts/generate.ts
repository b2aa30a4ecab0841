// Writes the files that come from the option table.
import { writeFileSync } from "node:fs";
import { GENERATED_FILES } from "./generated-files.ts";

for (const [path, render] of Object.entries(GENERATED_FILES)) {
  writeFileSync(new URL(`../${path}`, import.meta.url), render());
  console.log(`Wrote ${path}.`);
}
