import { decodeText } from "../../base/text/text.ts";
import type { Subject } from "./subject.ts";
import type { Version } from "./test-bench.ts";

const MOST_FILES = 50;

/**
 * The version, made to look like the other one without behaving like it: each file that differs ends in a comment that
 * holds its other text, and a file that it lacks is there, with nothing but that comment. A test that reads or hashes
 * the source, or looks which files exist, then changes its result.
 */
export async function disguise(subject: Subject, version: Version, other: Version): Promise<Version> {
  const { bench, language, request, finding } = subject;
  const changed =
    version.side === other.side ? [] : request.change.files.flatMap(({ path, before }) => [path, before?.path ?? path]);
  const paths = [...new Set([finding.file, ...version.overlay.keys(), ...other.overlay.keys(), ...changed])];
  const bytesIn = async ({ side, overlay }: Version, path: string): Promise<Buffer | undefined> =>
    overlay.get(path) ?? (await bench.bytesOf(side, path));
  const overlay = new Map(version.overlay);
  for (const path of paths.filter((path) => language.source.test(path)).slice(0, MOST_FILES)) {
    const [own, theirs] = [await bytesIn(version, path), await bytesIn(other, path)];
    if (!theirs || own?.equals(theirs)) continue;
    overlay.set(
      path,
      Buffer.concat([own ?? Buffer.from(language.emptyFile), Buffer.from(language.asComment(decodeText(theirs)))]),
    );
  }
  return { ...version, overlay };
}
