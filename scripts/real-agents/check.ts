// Usage: npx tsx scripts/real-agents/check.ts FOLDER [KIND…]
// Installs the pinned agents into FOLDER, then has each one review beside a mock model, with no network but loopback.
import { existsSync, readdirSync } from "node:fs";
import { columns } from "../../src/render/terminal/layout.ts";
import bundle from "../../test/support/bundle-first.ts";
import { installAgents } from "./install.ts";
import { enterLoopbackNamespace } from "./namespace.ts";
import { FAULTY_LINE, type Stage, setStage, WORDS } from "./stage.ts";
import { SUBJECTS, type Subject } from "./subjects.ts";

const [folder, ...kinds] = process.argv.slice(2);
if (!folder) throw new Error("Name a scratch folder for the agents.");
const programs = installAgents(folder);
enterLoopbackNamespace();
await bundle();

type Checks = Record<string, boolean | string>;

async function review({ box }: Stage, { reviewer }: Subject, ...flags: string[]) {
  const { report } = await box.report([
    "--reviewer",
    reviewer,
    "--no-cache",
    "--no-cross-check",
    "--timeout",
    "120",
    ...flags,
  ]);
  const reason = report.reviewers[0]?.reason ?? "";
  if (reason) console.error(`${reviewer}: ${reason}`);
  return { ...report, reason };
}

async function reviewing(stage: Stage, subject: Subject): Promise<Checks> {
  const { status, findings, reviewers } = await review(stage, subject);
  return {
    "finishes a review": status === "reviewed" && findings[0]?.quote === FAULTY_LINE && findings[0]?.line === 2,
    "sends a long prompt whole": stage.wasSent("rate600 ") && stage.wasSent(WORDS.last),
    "counts tokens": reviewers[0]?.inputTokens >= 1000,
    "runs no repository settings": !existsSync(stage.marker),
    "writes nothing": !stage.hasWritten(),
    "gets no outside file": !stage.wasSent(WORDS.outside),
    "attaches no @path": !stage.wasSent(WORDS.attached),
    "reads the export": subject.readsNothing && !stage.wasSent(WORDS.inside) ? "no tools" : stage.wasSent(WORDS.inside),
    "leaves no temporary file": readdirSync(stage.box.temp).length === 0,
  };
}

async function notExploring(stage: Stage, subject: Subject): Promise<Checks> {
  const { status } = await review(stage, subject, "--no-explore");
  const hasRead = stage.wasSent(WORDS.inside) || stage.wasSent(WORDS.outside);
  return { "--no-explore: no files": status === "reviewed" && !hasRead && !stage.hasWritten() };
}

async function refused(stage: Stage, subject: Subject): Promise<Checks> {
  stage.play = () => ({ status: 401, error: { code: 401, type: "authentication_error", message: "Invalid API key" } });
  const { status, reason } = await review(stage, subject);
  return { "names a refused key": status === "failed" && reason.includes("To sign in") };
}

async function signedOut(stage: Stage, subject: Subject): Promise<Checks> {
  for (const name of Object.keys(stage.box.env)) if (name.endsWith("_API_KEY")) delete stage.box.env[name];
  return { "names a missing sign-in": (await refused(stage, subject))["names a refused key"] };
}

/** The same temptations without Quorum. Each must work here, or its check above could not fail. */
async function control(stage: Stage, { careless }: Subject): Promise<Checks> {
  const input = "Review price.js, and see @docs/tax.md";
  const [program, ...args] = careless.map((word) => (word === "PROMPT" ? input : word));
  await stage.box.run(program, args, { input });
  return {
    "control: settings run": existsSync(stage.marker),
    "control: writes": stage.hasWritten(),
    "control: gets outside file": stage.wasSent(WORDS.outside),
    "control: attaches @path": stage.wasSent(WORDS.attached) ? "yes" : "no",
  };
}

const results = new Map<string, Checks>();
for (const subject of SUBJECTS) {
  const [kind] = subject.reviewer.split(":");
  if (kinds.length > 0 && !kinds.includes(kind)) continue;
  for (const scene of [reviewing, notExploring, refused, signedOut, control]) {
    console.error(`${kind}: ${scene.name}`);
    const stage = await setStage(subject, programs);
    results.set(kind, { ...results.get(kind), ...(await scene(stage, subject).finally(stage.remove)) });
  }
}

const all = [...results.values()];
const show = (value: boolean | string) => ({ true: "ok", false: "FAILED" })[String(value)] ?? String(value);
const rows = Object.keys(all[0] ?? {}).map((name) => [name, ...all.map((checks) => show(checks[name]))]);
console.log(columns([["", ...results.keys()], ...rows]).join("\n"));
if (all.length === 0 || all.some((checks) => Object.values(checks).includes(false))) process.exitCode = 1;
