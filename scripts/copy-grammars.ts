import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { GRAMMAR_FILES } from "../src/code/parsing/grammar-files.ts";

// Higher qualities save a fifth of the size and take many times as long.
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

/** Returns the files that it copied. */
export async function copyGrammars(dir: string): Promise<string[]> {
  const folder = join(dir, "grammars");
  await mkdir(folder, { recursive: true });
  const copies = Object.entries(GRAMMAR_FILES).map(async ([name, file]) => {
    const source = createRequire(import.meta.url).resolve(file);
    const bytes = await readFile(source);
    await writeFile(join(folder, `${name}.wasm.br`), await promisify(brotliCompress)(bytes, COMPRESSION));
    return source;
  });
  return Promise.all(copies);
}
