import pLimit from "p-limit";
import type { Change } from "../git/change/change.ts";
import { definitionsNamed, referencesIn } from "./definitions.ts";
import { analyze } from "./impact/analyze.ts";
import { callersOf } from "./impact/callers-of.ts";
import { Outliner } from "./outline/outliner.ts";
import { hasSyntaxError } from "./parsing/syntax.ts";
import type { CodeIndex } from "./questions.ts";
import { Snapshot } from "./snapshot.ts";

/** What the questions about one change share: the files that were parsed, and the tree that they are in. */
export type IndexState = Readonly<{ change: Change; outliner: Outliner; openSnapshot: () => Promise<Snapshot> }>;

function openState(change: Change): IndexState {
  const outliner = new Outliner();
  let snapshot: Promise<Snapshot> | undefined;
  return { change, outliner, openSnapshot: () => (snapshot ??= Snapshot.open(change.repo, change.after, outliner)) };
}

type Ask = <Answer>(question: (state: IndexState) => Promise<Answer>) => Promise<Answer>;

/** Questions fill one snapshot and mark their uses in the same outlines, so they take turns. */
function openQueue(change: Change): Ask {
  const inTurn = pLimit(1);
  let state = openState(change);
  return (question) =>
    inTurn(() => {
      // A workspace that has reached its limit would answer nothing more.
      if (state.outliner.lacksFiles) state = openState(change);
      return question(state);
    });
}

/** Parses a file when a question first needs it, and keeps it for the next. */
export function openCodeIndex(change: Change): CodeIndex {
  // The two directions mostly read different files. Side by side, one parses while the other waits for git.
  const [usedWhere, definedWhere] = [openQueue(change), openQueue(change)];
  return {
    analyze: (diffs) => usedWhere((state) => analyze(state, diffs)),
    callers: (file, name) => usedWhere((state) => callersOf(state, file, name)),
    references: (passages) => definedWhere((state) => referencesIn(state, passages)),
    definitions: (name, files) => definedWhere((state) => definitionsNamed(state, name, files)),
    hasSyntaxError,
  };
}
