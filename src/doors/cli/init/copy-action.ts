import { cp, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Copies the running Quorum into a new folder, from which a workflow can use it as an action. */
export async function copyAction(folder: string): Promise<void> {
  const installed = dirname(createRequire(import.meta.url).resolve("quorum-review/package.json"));
  const bundle = dirname(import.meta.dirname);
  await cp(bundle, join(folder, "dist"), { recursive: true, filter: (path) => path !== join(bundle, "types") });
  await writeFile(join(folder, ".gitignore"), "# Every file is needed, also where the repository ignores dist/.\n!*\n");
  await writeFile(join(folder, ".gitattributes"), "dist/** linguist-generated\n");
  // action.yml goes last, so that an interrupted copy is not taken for a whole one.
  for (const name of ["LICENSE", "package.json", "action.yml"]) await cp(join(installed, name), join(folder, name));
}
