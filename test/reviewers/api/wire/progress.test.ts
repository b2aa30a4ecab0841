import { expect, test } from "vitest";
import { review } from "../../../../src/index.ts";
import { changeWithProviders, errorResponse } from "../support/providers.ts";

test("progress tells once that a model waits, thinks, reads a file and writes", async () => {
  const turns = [errorResponse(429, "Wait", { "retry-after-ms": "5" }), { calls: "read", with: { path: "cart.js" } }];
  const { box } = await changeWithProviders((_, earlier) => turns[earlier]);
  const activities: object[] = [];
  await review({
    cwd: box.root,
    env: box.env,
    reviewers: ["anthropic"],
    onProgress: (event) => event.type === "call-activity" && activities.push(event.activity),
  });

  expect(activities).toEqual([
    { kind: "waiting", ms: 5 },
    { kind: "thinking" },
    { kind: "looking", tool: "read", subject: "cart.js" },
    { kind: "thinking" },
    { kind: "writing" },
  ]);
});
