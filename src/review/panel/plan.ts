import { groupBy, unique } from "../../base/collections.ts";
import { oneLine, shorten } from "../../base/text/text.ts";
import { changedLinesOf } from "../../git/change/file-diff.ts";
import type { Call } from "../calls/call.ts";
import { closedObject, paragraphs, section } from "../prompts/compose.ts";
import PLAN from "../prompts/plan.md";
import { fieldsOf, textOf } from "../reply/fields.ts";
import { findJson } from "../reply/find-json.ts";
import type { Session } from "../session.ts";
import { shownPath } from "../source/hunks.ts";
import { type Assignment, callOf, pathsOf, roomFor } from "./panel.ts";

export type Plan = Readonly<{ summary: string; focus: ReadonlyMap<string, string> }>;

const NO_PLAN: Plan = { summary: "", focus: new Map() };
const TEXT = { type: "string" };
const SCHEMA = closedObject({
  summary: TEXT,
  files: { type: "array", items: closedObject({ file: TEXT, focus: TEXT }) },
});

/** A plan pays only if some reviewer has several batches still to read. Under a cost cap the money goes to reviews. */
async function needsPlan(session: Session, assignments: readonly Assignment[]): Promise<boolean> {
  const { plan, maxCost } = session.request.config.settings;
  if (!plan || maxCost !== undefined) return false;
  const isCached = await Promise.all(
    assignments.map((assignment) => assignment.panelist.isCached(callOf(session, assignment))),
  );
  const open = assignments.filter((_, index) => !isCached[index]);
  return [...groupBy(open, (assignment) => assignment.panelist).values()].some(
    (own) => unique(own.map(({ batch }) => pathsOf(batch).join("\0"))).length > 1,
  );
}

export async function plan(session: Session, assignments: readonly Assignment[]): Promise<Plan> {
  const call = await planCall(session, assignments);
  const outcome = call && (await session.panelists[0]?.ask(call));
  return outcome && "reply" in outcome ? outcome.reply : NO_PLAN;
}

/** The question for the first reviewer, if a plan is needed. */
export async function planCall(session: Session, assignments: readonly Assignment[]): Promise<Call<Plan> | undefined> {
  const [planner] = session.panelists;
  if (!planner || !(await needsPlan(session, assignments))) return undefined;
  const symbolsIn = groupBy((await session.impact).symbols, (symbol) => symbol.file);
  const files = session.toSend.map(({ path, edits }) => {
    const names =
      symbolsIn
        .get(path)
        ?.slice(0, 12)
        .map(({ name, change }) => `${name} (${change})`) ?? [];
    return [`${shownPath(path)}: ${changedLinesOf(edits)} lines`, ...names].join(", ");
  });
  const instructions = session.briefing.instructions(PLAN, planner);
  return {
    stage: "plan",
    instructions,
    prompt: paragraphs(
      session.briefing.background(planner, []),
      section("The files", shorten(files.join("\n"), 3 * roomFor(planner, instructions))),
    ),
    schema: SCHEMA,
    read: readPlan,
  };
}

function readPlan(text: string): Plan | { failure: string } {
  const found = findJson(text, (value) => Array.isArray(fieldsOf(value).get("files")));
  if ("failure" in found) return found;
  const fields = fieldsOf(found.value);
  const entries = (fields.get("files") as unknown[])
    .map(fieldsOf)
    .map((entry) => [textOf(entry, "file", "path"), textOf(entry, "focus")]);
  return {
    summary: textOf(fields, "summary") ?? "",
    focus: new Map(entries.flatMap(([file, focus]) => (file && focus ? [[file, oneLine(focus, 300)]] : []))),
  };
}
