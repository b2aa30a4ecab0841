import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { anthropicResponse, chatResponse } from "../../test/reviewers/api/support/responses.ts";
import { anthropicStream, chatStream, sendStream } from "../../test/reviewers/api/support/streams.ts";
import type { Sandbox } from "../../test/support/sandbox.ts";
import { reply, sendJson, serve } from "../../test/support/scripted-model.ts";
import { measure } from "./measure.ts";

/** The CPU time so far of the main thread of the program that GNU time started. Linux only. */
function mainThreadMs(timePid: number) {
  const pid = readFileSync(`/proc/${timePid}/task/${timePid}/children`, "utf8").trim();
  return Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;
}

/** What one clean review costs until its first request, and in all. */
export async function measureStartUp(box: Sandbox, program: string, reviewer: string, delayMs: number) {
  const trace = join(box.folder, "git-trace");
  writeFileSync(trace, "");
  const gitProcesses = () => readFileSync(trace, "utf8").split("trace: built-in: git").length - 1;
  let timePid = 0;
  let first: { firstMs: number; firstCpuMs: number; firstGit: number } | undefined;

  const server = await serve(async (request, body, response) => {
    first ??= { firstMs: performance.now() - startedAt, firstCpuMs: mainThreadMs(timePid), firstGit: gitProcesses() };
    await sleep(delayMs);
    const isAnthropic = request.url?.endsWith("/messages");
    const whole = (isAnthropic ? anthropicResponse : chatResponse)({ says: JSON.stringify(reply()) });
    if (!JSON.parse(body).stream) return sendJson(200, whole)(response);
    return sendStream((isAnthropic ? anthropicStream : chatStream)(whole))(response);
  });
  const env = {
    GIT_TRACE: trace,
    ANTHROPIC_BASE_URL: server.url,
    ANTHROPIC_API_KEY: "dummy-key",
    OPENAI_COMPATIBLE_BASE_URL: `${server.url}/v1`,
  };
  const startedAt = performance.now();
  const command = [process.execPath, program, "--no-cache", "--reviewer", reviewer];
  const run = await measure(box, command, { env }, (pid) => {
    timePid = pid;
  }).finally(server.close);
  if (run.code !== 0 || !first) throw new Error(run.stdout + run.stderr);
  return { ...first, wholeMs: run.ms, wholeCpuMs: run.cpuMs, wholeGit: gitProcesses() };
}
