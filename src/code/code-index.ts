import pLimit from "p-limit";
import type { Change } from "../git/change/change.ts";
import { definitionsNamed, referencesIn } from "./definitions.ts";
import { analyze } from "./impact/analyze.ts";
import { callersOf } from "./impact/callers-of.ts";
import { Outliner } from "./outline/outliner.ts";
import type { CodeIndex } from "./questions.ts";
import { Snapshot } from "./snapshot.ts";

/** What the questions about one change share: the files that were parsed, and the tree that they are in. */
export type Workspace = Readonly<{ change: Change; outliner: Outliner; openSnapshot: () => Promise<Snapshot> }>;

function openWorkspace(change: Change): Workspace {
  const outliner = new Outliner();
  let snapshot: Promise<Snapshot> | undefined;
  return { change, outliner, openSnapshot: () => (snapshot ??= Snapshot.open(change.repo, change.after, outliner)) };
}

type Ask = <Answer>(question: (workspace: Workspace) => Promise<Answer>) => Promise<Answer>;

/** Questions fill one snapshot and mark their uses in the same outlines, so they take turns. */
function openQueue(change: Change): Ask {
  const inTurn = pLimit(1);
  let workspace = openWorkspace(change);
  return (question) =>
    inTurn(() => {
      // A workspace that has reached its limit would answer nothing more.
      if (workspace.outliner.lacksFiles) workspace = openWorkspace(change);
      return question(workspace);
    });
}

/** Parses a file when a question first needs it, and keeps it for the next. */
export function openCodeIndex(change: Change): CodeIndex {
  // The two directions mostly read different files. Side by side, one parses while the other waits for git.
  const [usedWhere, definedWhere] = [openQueue(change), openQueue(change)];
  return {
    analyze: (diffs) => usedWhere((workspace) => analyze(workspace, diffs)),
    callers: (file, name) => usedWhere((workspace) => callersOf(workspace, file, name)),
    references: (passages) => definedWhere((workspace) => referencesIn(workspace, passages)),
    definitions: (name, files) => definedWhere((workspace) => definitionsNamed(workspace, name, files)),
  };
}
