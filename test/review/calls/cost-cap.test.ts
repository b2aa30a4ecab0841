import { countTokens } from "gpt-tokenizer";
import { describe, expect, test } from "vitest";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { reply, sendJson, usualReply } from "../../support/scripted-model.ts";

const ALPHABETS = {
  ascii: [..."abcdefghijklmnopqrstuvwxyz0123456789 ~^|"],
  cjk: [..."订单金额校验失败龘靐齉爨驫麤鱻の請求書을를"],
  emoji: ["🧾", "🪿", "🫠", "👩‍👩‍👧‍👦", "🇯🇵", "𓀀", "ﷺ"],
};
const RATES = { cheap: [1, 5], dear: [5, 25] };
const PRICES = Object.entries(RATES).flatMap(([name, [input, output]]) => [
  "--price",
  `openai-compatible:${name}=${input}/${output}`,
]);

function seededPicker(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return <T>(items: T[]) => items[Math.floor(next() * items.length)];
}

const linesOf = (count: number, letter: () => string) =>
  Array.from({ length: count }, (_, at) => `say(${at}, "${Array.from({ length: 24 }, letter).join("")}");\n`).join("");

const chat = (message: object, usage?: object) =>
  sendJson(200, { choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason: "stop" }], usage });
const answer = (text: string) => ({ content: JSON.stringify(usualReply(text)) });
const READ = { id: "1", type: "function", function: { name: "read", arguments: '{"path":"old.txt"}' } };
const FINDING = { file: "a.txt", quote: "say(1,", title: "Wrong" };
const breakOff = (response) =>
  response
    .writeHead(200, { "content-type": "text/event-stream" })
    .end(`data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: '{"summ' } }] })}\n\n`);
const refusal = (status: number, message: string) => sendJson(status, { error: { message } }, { "retry-after": "0" });

describe("no cap is exceeded", () => {
  // The model takes a token for every byte, which no tokenizer exceeds, writes all that it may, and has bad days.
  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])("seed %i", async (seed) => {
    const pick = seededPicker(seed);
    const alphabet = Object.values(ALPHABETS)[seed % 3];
    const text = (count: number) => linesOf(count, () => pick(alphabet));
    const cap = [0.25, 0.5, 1, 2, 4][seed % 5];
    let billed = 0;
    const { box } = await sandboxWithModel({ "old.txt": text(200) }, ({ body, model, text, stage }) => {
      if (model === "cheap" && seed % 4 === 0) return refusal(503, "Overloaded");
      const sent = (text + JSON.stringify([body.tools, body.response_format])).normalize(pick(["NFC", "NFKC"]));
      const input = Math.max(Buffer.byteLength(sent), countTokens(sent));
      const output = body.max_tokens ?? 128_000;
      billed += (input * 1.25 * RATES[model][0] + output * RATES[model][1]) / 1e6;
      // The quarter on top is for cache writes, which this format counts as plain input.
      const usage = { prompt_tokens: Math.ceil(input * 1.25), completion_tokens: output };
      const final = stage === "review" ? { content: JSON.stringify(reply(FINDING)) } : answer(text);
      const message = body.tools ? pick([{ tool_calls: [READ] }, final]) : final;
      const good = chat(message, usage);
      return pick([good, good, good, good, chat(message), refusal(504, "The model took too long"), breakOff]);
    });
    box.write({ "a.txt": text(300), "b.txt": text(150), "c.txt": text(20) });
    await box.quorum(
      [...PRICES, "-r", "openai-compatible:cheap", "--max-cost", `${cap}`, "--effort", pick(["low", "medium", "max"])],
      { env: { QUORUM_BACKUP_MODEL: seed % 2 === 0 ? "openai-compatible:dear" : undefined } },
    );
    expect(billed).toBeGreaterThan(0);
    expect(billed).toBeLessThanOrEqual(cap);
  });
});

describe("under a cap", () => {
  const CAPPED = ["--max-cost", "20", "--price", "openai-compatible=3/15"];
  async function withChange(script?) {
    const fixture = await sandboxWithModel({}, script);
    fixture.box.write({ "a.ts": "a();\n" });
    return { ...fixture, limits: () => fixture.model.calls.map(({ body }) => body.max_tokens) };
  }

  test("the highest effort keeps its room to think, and a stated price gives the cost", async () => {
    const { box, limits } = await withChange();
    const { report } = await box.report([...CAPPED, "--effort", "max"]);
    expect([limits(), report.reviewers[0].costUsd]).toEqual([[64_000], (1000 * 3 + 100 * 15) / 1e6]);
  });

  test("a model without a price is not asked until the user, and not the repository, states one", async () => {
    const { box, model } = await withChange();
    box.commit({ ".quorum.yml": "price: [openai-compatible=0/0]\n" });
    box.write({ "b.ts": "b();\n" });
    const { code, report } = await box.report(["--max-cost", "1"]);
    expect([code, model.calls]).toEqual([3, []]);
    expect(report.reviewers[0].reason).toMatch(/cannot hold.*--price openai-compatible:one=.*0\/0/);
    const env = { QUORUM_PRICE: "openai-compatible:one = 0/0" };
    expect((await box.report(["--max-cost", "0"], { env })).report.status).toBe("reviewed");
  });

  test.each([
    [".quorum.yml", "max-cost: 50\n", "0.00001"],
    [".env", "QUORUM_MAX_COST=50\n", "0.00001"],
    [".quorum.yml", "max-cost: 0.00001\n", "50"],
  ])("the lower cap holds between %s with %j and the user's own %s", async (file, text, own) => {
    const { box, model } = await withChange();
    box.commit({ [file]: text });
    box.write({ "b.ts": "b();\n" });
    await box.quorum(["config", "set", "max-cost", own]);
    const price = ["--price", "openai-compatible=3/15"];
    expect([(await box.quorum(price)).code, model.calls]).toEqual([3, []]);
    expect((await box.quorum([...price, "--max-cost", "5"])).code).toBe(0);
  });

  test("a cap does not trust the name of an Azure deployment", async () => {
    const { box, model } = await withChange();
    const env = { AZURE_API_KEY: "dummy-key", AZURE_OPENAI_ENDPOINT: model.url, AZURE_API_VERSION: "2024-10-21" };
    const capped = ["-r", "azure:gpt-4o-mini", "--max-cost", "1"];
    const { report } = await box.report(capped, { env });
    expect([model.calls, report.reviewers[0].reason]).toEqual([
      [],
      expect.stringContaining("--price azure:gpt-4o-mini="),
    ]);
    expect((await box.report([...capped, "--price", "azure=3/15"], { env })).report.status).toBe("reviewed");
  });

  test("a price that cannot be read is refused with an example", async () => {
    const { box } = await withChange();
    const { code, stderr } = await box.quorum(["--price", "openai=cheap"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("2.5/10")]);
  });

  test("a model whose reasoning has no limit needs a cap that covers its context window", async () => {
    const { box, model } = await withChange();
    const env = { XAI_API_KEY: "dummy-key", XAI_BASE_URL: `${model.url}/v1` };
    const { report } = await box.report(["-r", "xai:grok-4.7", "--max-cost", "1"], { env });
    expect([model.calls, report.reviewers[0].reason]).toEqual([[], expect.stringMatching(/cannot hold.*\$3\.00/)]);
  });

  test("an output limit that is too high is lowered, and never left out", async () => {
    const { box, model, limits } = await withChange(({ body }) =>
      body.max_tokens > 8192 ? refusal(400, "max_tokens must be at most 8192") : undefined,
    );
    expect([(await box.report(CAPPED)).report.status, limits()]).toEqual(["reviewed", [32_000, 16_000, 8000]]);

    model.script = ({ body }) => (body.max_tokens ? refusal(400, "Unknown field: max_tokens") : undefined);
    const { report } = await box.report([...CAPPED, "--no-cache"]);
    expect(report.reviewers[0].reason).toContain("refuses an output limit");
    expect(limits()).not.toContain(undefined);
  });

  test("a request that was turned away costs nothing, and one that timed out its worst case", async () => {
    const tight = ["--max-cost", "0.2", "--price", "openai-compatible=3/15", "--no-cache"];
    const { box, model } = await withChange(() => (model.calls.length < 3 ? refusal(429, "Slow down") : undefined));
    expect((await box.report(tight)).report.status).toBe("reviewed");

    model.script = () => refusal(504, "The model took too long");
    const { report } = await box.report(tight);
    expect([model.calls.length, report.reviewers[0].reason]).toEqual([4, expect.stringMatching(/504.*cost cap/)]);
  });

  test("an endpoint that writes past the limit is not asked again", async () => {
    const { box, model } = await withChange(({ text }) =>
      chat(answer(text), { prompt_tokens: 1000, completion_tokens: 10, total_tokens: 101_000 }),
    );
    const { report } = await box.report([...CAPPED, "--lens", "code,security", "--concurrency", "1"]);
    expect([model.calls.length, report.reviewers[0].reason]).toEqual([
      1,
      expect.stringContaining("ignores the output"),
    ]);
  });
});
