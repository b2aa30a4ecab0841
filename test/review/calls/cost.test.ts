import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { reply, sendJson } from "../../support/scripted-model.ts";

const source = (name: string, count = 900) =>
  Array.from(
    { length: count },
    (_, index) => `${name}WithARatherLongName(${index}, "and a rather long argument");\n`,
  ).join("");
const LARGE = { "api/auth.ts": source("auth"), "web/page.ts": source("page"), "zoo/notes.md": source("notes") };
const stagesOf = (calls) => calls.splice(0).map((call) => call.stage);

async function withLargeChange(script?) {
  const fixture = await sandboxWithModel({}, script);
  fixture.box.write(LARGE);
  return fixture;
}

describe("the planner", () => {
  test("sees names and sizes, and its focus reaches that file's batch", async () => {
    const { box, model } = await withLargeChange(({ stage }) =>
      stage === "plan"
        ? { summary: "Adds a site.", files: [{ file: "web/page.ts", focus: "MIND THE SESSION" }] }
        : undefined,
    );
    expect((await box.report(["--plan"])).report.summary).toBe("Adds a site.");
    expect(model.calls[0].text).toContain("web/page.ts: 900 lines");
    expect(
      model.calls
        .filter((call) => call.text.includes("MIND THE SESSION"))
        .map((call) => call.text.includes("pageWith")),
    ).toEqual([true]);
    expect(stagesOf(model.calls)).toEqual(["plan", "review", "review", "review"]);
  });

  test("may fail, and a failed batch does not stop the others", async () => {
    const { box } = await withLargeChange((call) =>
      call.stage === "plan" || call.text.includes("pageWith") ? "" : undefined,
    );
    expect((await box.report(["--plan"])).report).toMatchObject({
      status: "partial",
      coverage: { reviewed: ["api/auth.ts", "zoo/notes.md"], notReviewed: [{ file: "web/page.ts" }] },
    });
  });
});

describe("the cache", () => {
  test("a repeated review makes no call, and after an edit only that batch is sent", async () => {
    const finding = { file: "api/auth.ts", quote: "authWithARatherLongName(7,", title: "Wrong" };
    const { box, model } = await withLargeChange((call) =>
      call.stage === "review" && call.text.includes("authWith") ? reply(finding) : undefined,
    );
    const first = await box.report();
    model.calls.length = 0;
    const second = await box.report();
    expect([model.calls, second.report.findings, second.report.reviewers[0].calls]).toEqual([
      [],
      first.report.findings,
      0,
    ]);

    box.write({ "web/page.ts": source("page", 905) });
    await box.quorum(["--no-cross-check"]);
    expect(model.calls.map((call) => call.text.match(/^File: .*/gm))).toEqual([["File: web/page.ts (new)"]]);
  });

  test("a review that was killed resumes, and a failure is never cached", async () => {
    const { box, model } = await withLargeChange();
    const run = box.quorum(["--concurrency", "1", "--no-plan"]);
    model.script = () => [undefined, "", () => run.child.kill("SIGKILL")][model.calls.length - 1];
    await run;
    model.script = () => undefined;
    expect((await box.report(["--no-plan"])).report).toMatchObject({
      status: "reviewed",
      reviewers: [{ calls: 2, cachedCalls: 1 }],
    });
  });

  test("a damaged entry, another model, prompt or effort is a miss, and no home is no error", async () => {
    const { box, model } = await sandboxWithModel({});
    box.write({ "a.ts": "a();\n" });
    await box.quorum();
    const folder = join(box.home, ".cache/quorum/replies-v1");
    for (const name of readdirSync(folder)) writeFileSync(join(folder, name), `0\n${JSON.stringify(reply())}`);
    for (const args of [
      [],
      ["--reviewer", "openai-compatible:two"],
      ["--prompt", "More."],
      ["--effort", "high"],
      ["--no-cache"],
    ])
      await box.quorum(args);
    expect(model.calls).toHaveLength(6);
    for (const home of [undefined, join(box.root, "a.ts")]) {
      expect((await box.report([], { env: { HOME: home, USERPROFILE: home } })).report.status).toBe("reviewed");
    }
  });
});

describe("the cost", () => {
  /** An Anthropic endpoint that bills what it is sent and all that it may write. */
  async function withGreedyModel() {
    const { box, model } = await withLargeChange(({ body }) =>
      sendJson(200, {
        type: "message",
        content: [{ type: "text", text: JSON.stringify(reply()) }],
        stop_reason: "end_turn",
        usage: { input_tokens: Math.ceil(JSON.stringify(body).length / 3), output_tokens: body.max_tokens },
      }),
    );
    Object.assign(box.env, {
      QUORUM_REVIEWERS: "anthropic:claude-sonnet-4-5",
      ANTHROPIC_API_KEY: "dummy-key",
      ANTHROPIC_BASE_URL: `${model.url}/v1`,
    });
    return { box, model };
  }

  test("a dry run sends nothing, and names files, reviewer and price", async () => {
    const { box, model } = await withGreedyModel();
    const { report, code } = await box.report(["--dry-run"]);
    expect([code, model.calls, report.batches.flatMap((batch) => batch.files)]).toEqual([0, [], Object.keys(LARGE)]);
    expect(report.reviewers).toMatchObject([{ name: "anthropic:claude-sonnet-4-5", calls: 3 }]);
    expect(report.reviewers[0].costUsd).toBeGreaterThan(0.1);
  });

  test("a dry run puts no price on a reviewer that cannot run", async () => {
    const { box } = await withLargeChange();
    const { report } = await box.report(["--dry-run", "--reviewer", "xai"]);
    expect([report.reviewers, report.notices.join()]).toEqual([
      [],
      expect.stringMatching(/xai would fail: XAI_API_KEY/),
    ]);
  });

  test("under a cap that no call fits, a cap that would do is named", async () => {
    const { box } = await withGreedyModel();
    const { report } = await box.report(["--dry-run", "--max-cost", "0.001"]);
    const [, cap] = /no call would be made\. All of it would likely fit under \$(\d+\.?\d*)/.exec(
      report.notices.join(),
    );
    expect((await box.report(["--max-cost", "0.001"])).code).toBe(3);
    expect((await box.report(["--max-cost", cap])).report.status).toBe("reviewed");
  });

  test("the cap holds with calls running together, and the riskiest file goes first", async () => {
    const { box } = await withGreedyModel();
    const { report } = await box.report(["--max-cost", "0.6"]);
    expect(report.reviewers[0].costUsd).toBeLessThanOrEqual(0.6);
    expect([report.status, report.coverage.reviewed[0]]).toEqual(["partial", "api/auth.ts"]);
    expect(report.coverage.notReviewed.at(-1)).toMatchObject({
      file: "zoo/notes.md",
      reason: expect.stringContaining("cost cap"),
    });
  });

  test("a program reviews outside the cap, and the report says so", async () => {
    const { box } = await withLargeChange();
    box.addProgram("reviewer", `process.stdin.resume(); console.log(${JSON.stringify(JSON.stringify(reply()))});`);
    const { report } = await box.report(["-r", "command:reviewer", "--max-cost", "1"]);
    expect([report.status, report.notices.join()]).toEqual(["reviewed", expect.stringContaining("cannot hold")]);
  });
});
