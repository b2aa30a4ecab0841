import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { BUG, FAULTY, FIXED, faultyWork, findsBug, SECRET } from "../flows/gate/agent.ts";
import { sandbox } from "../support/fixtures.ts";
import { BUNDLE } from "../support/sandbox.ts";

const SERVER = [join(BUNDLE, "quorum.cjs"), "mcp"];

async function connect(box, { name = "test", args = [] as string[], options = {} } = {}) {
  const client = new Client({ name, version: "1" }, options);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [...SERVER, ...args], cwd: box.root, env: box.env }),
  );
  onTestFinished(() => client.close());
  const call = async (name: string, input = {}, options = {}) => {
    const { structuredContent, content, isError } = await client.callTool({ name, arguments: input }, options);
    return { data: Object(structuredContent), text: Object(content[0]).text, isError };
  };
  return { client, call };
}

/** A model that answers its first review only when it is released. */
async function slowWork() {
  let release = () => {};
  const released = new Promise<void>((done) => {
    release = done;
  });
  const work = await faultyWork(async (call) => released.then(() => findsBug(call)));
  return { ...work, release, reviews: () => work.model.calls.filter(({ stage }) => stage === "review").length };
}

test("the official client reviews, traces, dismisses and fixes, and hears of the progress", async () => {
  const { box } = await faultyWork();
  const { client, call } = await connect(box);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["review", "impact", "fix", "dismiss"]);
  expect(await call("fix")).toMatchObject({ isError: true, text: expect.stringContaining("no saved review") });
  const heard: string[] = [];
  const { data, text } = await call(
    "review",
    { effort: "low", paths: ["total.ts"] },
    { onprogress: ({ message }) => heard.push(message) },
  );
  expect(data).toMatchObject({ status: "reviewed", findings: [{ title: BUG.title }] });
  const ids = [data.findings[0].id];
  expect(text).toContain(ids[0]);
  expect(heard[0]).toContain("Reviewing 1 file");
  expect((await call("dismiss", { ids, reason: " " })).isError).toBe(true);
  expect((await call("dismiss", { ids, reason: "It is meant so" })).data.dismissed).toMatchObject([{ id: ids[0] }]);
  expect((await call("fix", { ids })).data.results).toMatchObject([{ id: ids[0], state: "fixed" }]);
  expect(box.read("total.ts")).toBe(FIXED);
  box.commit({ "cart.ts": 'import { total } from "./total.ts";\nexport const sum = () => total(1, 2);\n' });
  box.write({ "total.ts": FAULTY });
  expect((await call("impact")).data.symbols).toMatchObject([{ name: "total", callers: [{ file: "cart.ts" }] }]);
});

test("a caller cannot widen what the user chose, read other files or dismiss a secret", async () => {
  const { box, model } = await faultyWork();
  const { call } = await connect(box);
  for (const input of [
    { reviewers: ["command:sh -c true"] },
    { reviewers: ["gemini"] },
    { reviewers: [`${box.env.QUORUM_REVIEWERS}-other`] },
    { backupModel: ["openai:other"] },
    { prove: true },
    { price: ["openai:x=0/0"] },
    { env: { OPENAI_BASE_URL: model.url } },
    { effort: "plenty" },
    { commit: "nowhere" },
    { cwd: "nowhere" },
  ]) {
    expect((await call("review", input)).isError, JSON.stringify(input)).toBe(true);
  }
  expect(model.calls).toEqual([]);
  box.write({ "../private.txt": "private-7c1e", "token.ts": SECRET });
  const { data } = await call("review", {
    contextFile: ["../private.txt"],
    promptFile: join(box.folder, "private.txt"),
  });
  expect(data.status).toBe("reviewed");
  expect(JSON.stringify(model.calls.map(({ text }) => text))).not.toContain("private-7c1e");
  const ids = [data.findings.find(({ category }) => category === "secret").id];
  expect((await call("dismiss", { ids, reason: "A test" })).text).toContain("Only the user");
});

test.each([{}, { versionNegotiation: { mode: "auto" } }])(
  "the client's own vendor is passed over (%j)",
  async (options) => {
    const { box, model } = await faultyWork();
    const own = box.env.QUORUM_REVIEWERS;
    Object.assign(box.env, {
      QUORUM_REVIEWERS: `anthropic,${own}`,
      ANTHROPIC_API_KEY: "dummy",
      ANTHROPIC_BASE_URL: model.url,
    });
    const { data } = await (await connect(box, { name: "claude-code", options })).call("review");
    expect(data.reviewers.map(({ name }) => name).filter((name) => name !== "checks")).toEqual([own]);
  },
);

test("a review outlasts the server's patience and the client's, and is made once", async () => {
  const { box, release, reviews } = await slowWork();
  const { call } = await connect(box, { args: ["--setup=v1:1s:entry"] });
  expect((await call("review")).data).toEqual({ status: "running", message: expect.stringContaining("again") });
  await expect(call("review", {}, { timeout: 50 })).rejects.toThrow(/timed out/);
  release();
  await vi.waitFor(async () => expect((await call("review")).data.findings).toHaveLength(1), 30_000);
  expect(reviews()).toBe(1);
});

test("a cancelled review is ended, so the next call starts afresh", async () => {
  const { box, release, reviews } = await slowWork();
  const { call } = await connect(box);
  const stop = new AbortController();
  const first = call("review", {}, { signal: stop.signal });
  await vi.waitFor(() => expect(reviews()).toBe(1), 30_000);
  stop.abort("The user pressed Escape");
  await expect(first).rejects.toThrow();
  const second = call("review");
  await vi.waitFor(() => expect(reviews()).toBe(2), 30_000);
  release();
  expect((await second).data.status).toBe("reviewed");
});

test("malformed messages are answered, and the server ends with its input, also in a review", async () => {
  const { box, reviews } = await slowWork();
  const server = spawn(process.execPath, SERVER, { cwd: box.root, env: box.env });
  const replies = [];
  createInterface(server.stdout).on("line", (line) => replies.push(JSON.parse(line)));
  const request = (id, method, params?) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const lines = [
    "{",
    "",
    "null",
    '{"id":1}',
    "x".repeat(11e6),
    `\uFEFF${request(2, "initialize", hello)}\r`,
    request(3, "nothing"),
    request(4, "tools/call", { name: 5 }),
    request(5, "tools/call", { name: "review", arguments: {} }),
  ];
  server.stdin.write(`${lines.join("\n")}\n`);
  await vi.waitFor(() => expect(reviews()).toBe(1), 30_000);
  server.stdin.end();
  expect(await once(server, "close")).toEqual([0, null]);
  const outcomes = replies.map(({ id, error }) => `${id} ${error ? "error" : "ok"}`).sort();
  expect(outcomes).toEqual(["1 error", "2 ok", "3 error", "4 error", "null error", "null error", "null error"]);
  expect(readdirSync(box.temp)).toEqual([]);
});

test("no other command loads the SDK", async () => {
  const box = sandbox({ "a.ts": "export const a = 1;\n" });
  box.write({ "a.ts": "export const a = 2;\n" });
  const loadsSdk = async (...args: string[]) => {
    const folder = join(box.folder, `coverage-${args[0]}`);
    await box.quorum(args, { env: { NODE_V8_COVERAGE: folder, QUORUM_REVIEWERS: "checks" } });
    const urls = readdirSync(folder).flatMap((name) =>
      JSON.parse(box.read(join(folder, name))).result.map(({ url }) => url),
    );
    return urls.some(
      (url) => url.startsWith("file:") && readFileSync(new URL(url), "utf8").includes("notifications/cancelled"),
    );
  };
  const commands = [["mcp"], ["review"], ["setup", "--mcp"], ["hook", "git"]];
  expect(await Promise.all(commands.map((args) => loadsSdk(...args)))).toEqual([true, false, false, false]);
});
