import { expect } from "vitest";
import { sandbox } from "../support/fixtures.ts";
import type { Files } from "../support/sandbox.ts";

export const at = ({ file, line }) => `${file}:${line}`;

/** Runs `quorum impact` on a repository of `files` with `changes` in its work tree. */
export async function impactOf(files: Files, changes: Files) {
  const box = sandbox(files);
  box.write(changes);
  const { report, code } = await box.report(["impact"]);
  expect(code).toBe(0);
  return report;
}

/** The places of the lines that match, in the order of a report. */
function linesWith(files: Files, mark: RegExp) {
  return Object.keys(files)
    .sort()
    .flatMap((file) =>
      String(files[file] ?? "")
        .split("\n")
        .flatMap((text, index) => (mark.test(text) ? `${file}:${index + 1}` : [])),
    );
}

/**
 * Turns each `OLD` in the files into `NEW`. The callers of each changed definition must be exactly the lines whose
 * comment names it, as in `// <- total` or `# <- Cart.add`.
 */
export async function expectMarkedCallers(files: Record<string, string>, names: string[]) {
  const changes = Object.entries(files).map(([path, text]) => [path, text.replaceAll("OLD", "NEW")]);
  const { symbols, unanalysed } = await impactOf(files, Object.fromEntries(changes));
  const nameOf = ({ container, name }) => (container ? `${container}.${name}` : name);
  expect(unanalysed).toEqual([]);
  expect(Object.fromEntries(symbols.map((symbol) => [nameOf(symbol), symbol.callers.map(at)]))).toEqual(
    Object.fromEntries(
      names.map((name) => [name, linesWith(files, new RegExp(`<- (.* )?${name.replace("?", "[?]")}( |$)`))]),
    ),
  );
}

/** The certain breaks must be exactly the lines that say `BROKEN`. */
export async function expectMarkedBreaks(files: Files, changes: Files) {
  const impact = await impactOf(files, changes);
  expect(impact.breaks.map(at)).toEqual(linesWith({ ...files, ...changes }, /BROKEN/));
  return impact;
}
