import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { editTeamFile } from "../../src/finding/dismissals/edit-team-file.ts";
import { readTeamFile } from "../../src/finding/dismissals/read-team-file.ts";
import { sandbox } from "../support/fixtures.ts";

/** Alike in all but the id, which is the hardest case for a merge. */
const entry = (seed: string, reason = "It's fine: see #12") => ({
  id: createHash("sha256").update(seed).digest("hex").slice(0, 8),
  ...{ file: "a.js", title: "null", reason, quote: "a('b')\n  c", description: "x", dismissedAt: seed },
});
const idsIn = (text: string) => readTeamFile(text).map(({ entry }) => entry.id);
const PAIRS = 20;

test.each([0, 1, 100])(
  "branches of a file with %i entries merge",
  (count) => {
    const box = sandbox();
    function merge(base: string, ours: string, theirs: string, ...flags: string[]) {
      box.write({ base, ours, theirs });
      const args = ["merge-file", "-p", ...flags, "ours", "base", "theirs"];
      const { status, stdout } = spawnSync("git", args, { cwd: box.root, env: box.env, encoding: "utf8" });
      return status === 0 ? idsIn(stdout).sort() : undefined;
    }
    const old = Array.from({ length: count }, (_, at) => entry(`old ${at}`));
    const base = editTeamFile("", { add: old });
    let conflicts = 0;
    for (let seed = 0; seed < PAIRS; seed++) {
      const [a, b] = [entry(`a ${count} ${seed}`), entry(`b ${count} ${seed}`)];
      // One side also takes an entry back, which keeping both sides must not undo.
      const ours = editTeamFile(base, { add: [a], remove: old.slice(0, 1).map(({ id }) => id) });
      const all = [...old.slice(1), a, b].map(({ id }) => id).sort();
      const unaware = editTeamFile(base, { add: [b] });
      expect(merge(base, ours, unaware, "--union")).toEqual(all);
      // Nothing else merges a file that is new on both sides.
      if (count === 0) continue;
      const added = editTeamFile(base, { add: [a] });
      if (!merge(base, added, unaware)) conflicts++;
      expect(merge(base, added, editTeamFile(base, { add: [b], others: [added] }))).toHaveLength(count + 2);
    }
    expect(conflicts).toBeLessThanOrEqual(PAIRS / 10);
  },
  300_000,
);

test("a file as people save it reads and edits alike, and their comments stay", () => {
  const [a, b] = [{ ...entry("a"), id: "12345e78" }, entry("b")];
  const clean = editTeamFile("", { add: [a] });
  for (const text of [
    `\ufeff${clean}`,
    clean.replaceAll("\n", "\r\n"),
    clean.replace(/ {2}#.*\n/g, ""),
    clean.replaceAll('"12345e78"', "12345E78"),
  ]) {
    expect(readTeamFile(text).map(({ entry }) => entry)).toEqual([a]);
    const edited = editTeamFile(`${text}# Ours.\n`, { add: [b], remove: [a.id] });
    expect([idsIn(edited), edited.includes("# Ours.")]).toEqual([[b.id], true]);
  }
  expect(idsIn(editTeamFile(clean.replace(/^ {2}/gm, ""), { add: [b] })).sort()).toEqual([a.id, b.id].sort());
  expect(() => readTeamFile(clean.replace("version: 1", "version: 2"))).toThrow("Update Quorum");
  expect(() => readTeamFile(clean.replace("reason:", "raeson:"))).toThrow(/line \d+ without a valid `reason`/);
});
