import { unique } from "../../../base/collections.ts";
import { QuorumError } from "../../../base/errors.ts";
import { listOf } from "../../../base/text/text.ts";

/** `among` completes "There is no finding `x`", and `nextStep` says where the ids can be seen. */
type Where = Readonly<{ among: string; nextStep: string }>;

/** The entries that these ids, or unique starts of ids, name. One wrong id fails them all, before anything is done. */
export function findByIds<T extends Readonly<{ id: string }>>(
  entries: readonly T[],
  ids: readonly string[],
  { among, nextStep }: Where,
): T[] {
  const found = ids.flatMap((id) => {
    const start = id.trim().toLowerCase();
    const matches = start === "" ? [] : entries.filter((entry) => entry.id.startsWith(start));
    const candidates = unique(matches.map((entry) => entry.id));
    if (candidates.length === 0) throw new QuorumError(`There is no finding \`${id}\` ${among}.`, nextStep);
    if (candidates.length > 1) {
      throw new QuorumError(`\`${id}\` could mean ${listOf(candidates, "or")}.`, "Give more of the id.");
    }
    return matches;
  });
  return unique(found);
}
