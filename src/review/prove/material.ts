import { posix } from "node:path";
import { shorten } from "../../base/text/text.ts";
import { describeClaim, renderClaimedCode } from "../cross-check/claims.ts";
import { paragraphs, section } from "../prompts/compose.ts";
import { describeDiff, hunkRanges, renderLines } from "../source/hunks.ts";
import { foldersAbove } from "./languages/language.ts";
import type { Subject } from "./subject.ts";

const LONGEST = { code: 16_000, change: 10_000, neighbour: 4000, manifest: 1500 };
const FIRST_LINES = { line: 1, endLine: 10 };
const MOST_TESTS_NAMED = 8;

/** The claim, its code, and the rest of the change, tests first: they say what the author meant. */
export async function describeSubject({ finding, workspace, language }: Subject): Promise<string> {
  const { source, selection } = workspace;
  const file = (await source.show([finding.file])).get(finding.file);
  const hunks = (file?.edits ?? []).map(({ newStart }) => ({ line: newStart, endLine: null }));
  const code = [[finding, FIRST_LINES, ...hunks], [finding, FIRST_LINES], [finding]].map((places) =>
    file ? renderClaimedCode(file, places) : "",
  );
  const others = selection.diffs
    .filter(({ path }) => path !== finding.file && source.isVisible(path))
    .toSorted((a, b) => Number(language.test.test(b.path)) - Number(language.test.test(a.path)))
    .slice(0, 20);
  const diffs = await Promise.all(others.map(source.maskDiff));
  const rest = diffs.map((diff) =>
    shorten(`${describeDiff(diff)}\n${renderLines(diff, hunkRanges(diff, diff.edits, true))}`, LONGEST.change / 2),
  );
  return paragraphs(
    section("The code", shorten(code.find(({ length }) => length <= LONGEST.code) ?? code.at(-1) ?? "", LONGEST.code)),
    section("The rest of the change", shorten(paragraphs(...rest), LONGEST.change)),
    section("Claim 1", describeClaim(finding)),
  );
}

/** What a manifest says about modules and tests, without its lists of dependencies and authors. */
function aboutTests(path: string, text: string): string {
  if (path.endsWith("go.mod")) return text.match(/^(module|go) .*/gm)?.join("\n") ?? "";
  if (path.endsWith(".json"))
    return text.match(/^\s*"(name|type|main|[\w:-]*(test|unit)[\w:-]*)": ".*/gm)?.join("\n") ?? "";
  return text.match(/^\[[\w.:]*pytest[\s\S]*?(?=^\[|(?![\s\S]))/m)?.[0] ?? "";
}

/** How the project writes and runs its tests. */
export async function describeTesting({
  finding,
  workspace,
  language,
  toolchain,
  neighbours,
}: Subject): Promise<string> {
  const manifests = foldersAbove(finding.file).flatMap((folder) =>
    language.manifests.map((name) => posix.join(folder, name)),
  );
  const examples = neighbours.slice(0, MOST_TESTS_NAMED);
  const texts = await workspace.source.tree.read([...manifests, ...examples]);
  const settings = manifests.flatMap((path) => {
    const text = aboutTests(path, texts.get(path) ?? "");
    return text && `From ${path}:\n${shorten(text, LONGEST.manifest)}`;
  });
  const file = examples.find((path) => texts.has(path));
  const content = texts.get(file ?? "") ?? "";
  const runner = file && (await toolchain.runnerFor({ file, content, command: [] }, true));
  const usual = runner && "command" in runner ? `In ${runner.folder || "the root"}: ${runner.command.join(" ")}` : "";
  return paragraphs(
    section(
      "How tests are run",
      paragraphs(toolchain.note, usual, ...settings, file && `Tests nearby: ${examples.join(", ")}`),
    ),
    section("A neighbouring test", file && `File: ${file}\n${shorten(content, LONGEST.neighbour)}`),
  );
}
