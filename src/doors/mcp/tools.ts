import { resolve } from "node:path";
import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type * as z from "zod";
import { QuorumError } from "../../base/errors.ts";
import { fieldsOf } from "../../base/text/json.ts";
import { printable } from "../../base/text/printable.ts";
import { vendorNamedIn } from "../../flows/gate/hook/agents.ts";
import { isProven } from "../../flows/gate/verdict.ts";
import { dismissFindings } from "../../flows/local/dismiss.ts";
import { findImpact } from "../../flows/local/find-impact.ts";
import { fixWorkTree } from "../../flows/local/fix/fix-work-tree.ts";
import { findInReview, loadLastReview, type SavedFinding } from "../../flows/local/store/last-review.ts";
import { openRepository } from "../../git/repository.ts";
import { renderImpact } from "../../render/impact-text.ts";
import { shortForm } from "../../render/short-form.ts";
import { PLAIN_SCREEN } from "../../render/terminal/screen.ts";
import { renderTerminalReport } from "../../render/terminal/terminal-report.ts";
import { CHANGE, DISMISS_INPUT, FIX_INPUT, IMPACT_INPUT, REVIEW_INPUT } from "./inputs.ts";
import type { Reviews } from "./reviews.ts";

/** The share of the client's time after which a call answers that the review is still running. */
const PATIENCE = 0.8;
const RUNNING = "The review is still running, so there is no result yet. Call `review` again with the same arguments.";

/** Some clients show a model the text and others the data, so each says it all. What a tool throws becomes its error. */
const resultOf = (text: string, data: object): CallToolResult => ({
  content: [{ type: "text", text: printable(text) }],
  structuredContent: { ...data },
});

const brief = ({ id, file, line, title, alsoAt }: SavedFinding): object => ({ id, file, line, title, alsoAt });

export function addTools(server: McpServer, reviews: Reviews, clientTimeout: number): void {
  server.registerTool(
    "review",
    {
      description:
        "Has other models review a change in a git repository, all uncommitted work by default, and returns findings with ids. Only the status `reviewed` means that all of it was read. If the status is `running` or the call times out, call again with the same arguments: the review goes on meanwhile.",
      inputSchema: REVIEW_INPUT,
      annotations: { readOnlyHint: true, openWorldHint: true },
    },
    async ({ cwd = ".", ...options }, context) => {
      const entries = Object.entries(options);
      const review = {
        cwd: resolve(cwd),
        env: process.env,
        choice: Object.fromEntries(entries.filter(([key]) => key in CHANGE)),
        given: Object.fromEntries(entries.filter(([key]) => !(key in CHANGE))),
        vendor: vendorNamedIn(clientName(server, context)),
      };
      const caller = {
        signal: context.mcpReq.signal,
        waitMs: clientTimeout * PATIENCE * 1000,
        tell: progressTo(context),
      };
      const report = await reviews.run(review, caller);
      if (!report) return resultOf(RUNNING, { status: "running", message: RUNNING });
      const text = renderTerminalReport(report, { ...PLAIN_SCREEN, folder: "", hints: false });
      return { ...resultOf(text, report), ...(report.status === "failed" && { isError: true }) };
    },
  );
  server.registerTool(
    "impact",
    {
      description:
        "Lists the definitions that a change touches, their callers, and the calls that it certainly breaks. All uncommitted work by default. It asks no model.",
      inputSchema: IMPACT_INPUT,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ cwd = ".", ...choice }) => {
      const impact = await findImpact({ ...choice, cwd: resolve(cwd) });
      return resultOf(renderImpact(impact), impact);
    },
  );
  server.registerTool(
    "fix",
    {
      description:
        "Applies fixes of the last review to the work tree, where the quoted lines are still there. It stages nothing, and does not edit a finding's other places (`alsoAt`). `quorum fix --undo` takes it back.",
      inputSchema: FIX_INPUT,
      annotations: { idempotentHint: true, openWorldHint: false },
    },
    fix,
  );
  server.registerTool(
    "dismiss",
    {
      description:
        "Records findings of the last review as wrong, so that later reviews and the commit gate leave them out.",
      inputSchema: DISMISS_INPUT,
      annotations: { destructiveHint: false, idempotentHint: true, openWorldHint: false },
    },
    dismiss,
  );
}

/** Newer clients name themselves in each request, older ones when they connect. */
const clientName = ({ server }: McpServer, { mcpReq }: ServerContext): string =>
  String(fieldsOf(fieldsOf(mcpReq.envelope)[CLIENT_INFO_META_KEY] ?? server.getClientVersion()).name);

function progressTo({ mcpReq }: ServerContext): (message: string) => void {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return (message) => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    // The client may be gone.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

async function fix({ ids = [], cwd = "." }: z.infer<typeof FIX_INPUT>): Promise<CallToolResult> {
  const notices: string[] = [];
  const fixes = await fixWorkTree(await openRepository(resolve(cwd), process.env), ids, (notice) =>
    notices.push(notice),
  );
  const lines = fixes.map(
    (one) => `${one.state}: ${shortForm(one.finding)}${"reason" in one ? `, because ${one.reason}` : ""}`,
  );
  const results = fixes.map(({ finding, ...outcome }) => ({ ...brief(finding), ...outcome }));
  return resultOf([...lines, ...notices].join("\n") || "The last review has no fix to apply.", { results, notices });
}

async function dismiss({ ids, reason, cwd = "." }: z.infer<typeof DISMISS_INPUT>): Promise<CallToolResult> {
  const repo = await openRepository(resolve(cwd), process.env);
  if (findInReview(await loadLastReview(repo), ids).some(isProven)) {
    throw new QuorumError(
      "Only the user may call a secret or conflict marker a false alarm.",
      "If you think it is one, stop and ask.",
    );
  }
  const { findings } = await dismissFindings(repo, ids, reason);
  return resultOf(findings.map((finding) => `Dismissed: ${shortForm(finding)}`).join("\n"), {
    dismissed: findings.map(brief),
  });
}
