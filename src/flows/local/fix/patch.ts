import { structuredPatch } from "diff";
import type { Rewrite } from "./fix-history.ts";

/** Git reads a name in double quotes as a C string, and any other up to a tab. */
function nameIn(side: "a" | "b", file: string): string {
  const name = `${side}/${file}`;
  return Buffer.from(/["\\\t\n\r]/.test(name) ? JSON.stringify(name) : name).toString("latin1");
}

/** A patch that `git apply` takes. It is made of bytes, so that line endings and encodings stay as they are. */
export function patchOf(rewrites: readonly Rewrite[]): Buffer {
  const lines = rewrites.flatMap(({ file, before, after }) => {
    const [a, b] = [nameIn("a", file), nameIn("b", file)];
    const end = file.includes(" ") ? "\t" : "";
    const { hunks } = structuredPatch(a, b, before?.toString("latin1") ?? "", after.toString("latin1"), "", "", {
      context: 3,
    });
    const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
    return [
      `diff --git ${a} ${b}`,
      ...(before ? [`--- ${a}${end}`] : ["new file mode 100644", "--- /dev/null"]),
      `+++ ${b}${end}`,
      ...hunks.flatMap((hunk) => [
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
        ...hunk.lines,
      ]),
    ];
  });
  return Buffer.from(lines.map((line) => `${line}\n`).join(""), "latin1");
}
