import { expect, test } from "vitest";
import { changedRepository, KINDS, type Kind, PRINTS, print, REVIEW, seat, standIn } from "./stand-in.ts";

const json = (...events: object[]) => print(events.map((event) => JSON.stringify(event)).join("\n"));

/** Seats these agents together, and gives the reason of each failure. */
async function reasonsOf(acts: Partial<Record<Kind, string>>, env = {}) {
  const box = changedRepository();
  for (const [kind, act] of Object.entries(acts)) standIn(box, kind, act);
  const { report, code } = await box.report(seat(...Object.keys(acts)), { env });
  expect([report.status, code]).toEqual(["failed", 3]);
  return Object.fromEntries(report.reviewers.map(({ name, reason }) => [name, reason]));
}

test("a missing agent names its install command, and the other's work is kept", async () => {
  const box = changedRepository();
  standIn(box, "claude");
  const { report, code } = await box.report(seat("claude", "codex"));
  expect(code).toBe(0);
  expect(report.findings).toHaveLength(1);
  expect(report.reviewers[1]).toMatchObject({
    status: "failed",
    reason: expect.stringContaining("npm install -g @openai/codex"),
  });
});

test("a signed-out agent names the way to sign in, even after exit 0", async () => {
  const reasons = await reasonsOf({
    claude: json({ type: "result", subtype: "success", is_error: true, result: "Not logged in · Please run /login" }),
    codex: json({ type: "turn.failed", error: { message: "unexpected status 401 Unauthorized" } }),
    "gemini-cli": 'console.error("Please set an Auth method in your settings.json"); process.exit(41);',
    agy: json({ event: "result", result: { status: "ERROR", error: "authentication failed or timed out" } }),
    grok: json({ type: "error", message: "invalid_grant" }),
    opencode: json({ type: "error", error: { data: { message: "Invalid API key" } } }),
    ante: json({ event: { TurnEnd: { status: { Error: { kind: "oauth", headline: "expired" } } } } }),
  });
  const commands = [
    "claude auth login",
    "codex login",
    "`gemini`",
    "`agy`",
    "grok login",
    "opencode auth login",
    "/connect",
  ];
  expect(KINDS.map((kind) => reasons[kind])).toEqual(commands.map((command) => expect.stringContaining(command)));
});

test.each([
  ["prints nothing", () => ""],
  ["gives an empty reply", (kind: Kind) => print(PRINTS[kind](""))],
  ["only chats", (kind: Kind) => print(PRINTS[kind]("All fine, I think."))],
  ["prints a review and then fails", (kind: Kind) => `${print(PRINTS[kind](REVIEW))} process.exit(1);`],
])("an agent that %s has not reviewed", async (_, act) => {
  const reasons = await reasonsOf(Object.fromEntries(KINDS.map((kind) => [kind, act(kind)])));
  for (const kind of KINDS) expect(reasons[kind]).toContain(`quorum doctor --reviewer ${kind}`);
});

test("each other cause has its own advice, and no credential is repeated", async () => {
  const reasons = await reasonsOf(
    {
      claude: `console.error("error: unknown option '--restricted'"); process.exit(1);`,
      codex: json({ type: "turn.failed", error: { message: "You've hit your usage limit." } }),
      "gemini-cli": 'console.error("Crashed on " + process.env.GEMINI_API_KEY); process.exit(1);',
      grok: json({ text: REVIEW, stopReason: "max_tokens" }),
      agy: 'console.error("bwrap: setting up uid map: Permission denied"); process.exit(1);',
      ante: json({ event: { AgentMessage: REVIEW } }),
    },
    { GEMINI_API_KEY: "dummy-gemini-key" },
  );
  expect(reasons).toEqual({
    claude: expect.stringContaining("Update it with `npm install -g @anthropic-ai/claude-code`"),
    codex: expect.stringContaining("out of quota"),
    "gemini-cli": expect.stringContaining("Crashed on [hidden]"),
    grok: expect.stringContaining("cut off"),
    agy: expect.stringContaining("could not start its sandbox"),
    ante: expect.stringContaining("ended before its turn did"),
  });
});

test("opencode is not left to retry a spent quota", async () => {
  const log = 'level=ERROR message="stream error" error.error="You exceeded your quota, check your billing"';
  const { opencode } = await reasonsOf({
    opencode: `console.error(${JSON.stringify(log)}); setTimeout(() => {}, 100000);`,
  });
  expect(opencode).toContain("out of quota");
});
