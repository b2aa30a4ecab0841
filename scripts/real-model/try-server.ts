import { sum } from "../../src/base/collections.ts";
import { createSandbox } from "../../test/support/sandbox.ts";
import { type Exchange, listenIn } from "./listen-in.ts";

/** One way to reach a server from Quorum. */
export type Seating = {
  reviewer: string;
  env: (url: string) => Record<string, string>;
  /** Set where the model is scripted: the title of the finding that it makes once it has read a file. */
  finds?: string;
};

/** In the words of OpenAI's chat and Responses APIs, of Anthropic's, or of Ollama's. */
const endOf = ({ messages }: Exchange): string | undefined =>
  messages
    .map((it) => it.choices?.[0]?.finish_reason ?? it.response?.status ?? it.delta?.stop_reason ?? it.done_reason)
    .findLast(Boolean);

function outputTokensOf({ messages }: Exchange): number {
  const counts = messages.map(
    (it) => it.usage?.completion_tokens ?? (it.response ?? it).usage?.output_tokens ?? it.eval_count,
  );
  return counts.findLast((count) => count !== undefined) ?? 0;
}

/** Reviews a change of one line, prints each exchange, and returns whether all went as it must. */
export async function tryServer(url: string, { reviewer, env, finds }: Seating, bundle: string): Promise<boolean> {
  const exchanges: Exchange[] = [];
  const listener = await listenIn(url, (exchange) => exchanges.push(exchange));
  const box = createSandbox({ "rates.js": "export const RATE = 0;\n", "cart.js": "const net = gross;\n" }, bundle);
  box.write({ "cart.js": "const net = gross / RATE;\n" });
  const { code, report } = await box
    .report(["--reviewer", reviewer, "--no-cross-check", "--no-impact", "--timeout", "1200"], {
      env: env(listener.url),
    })
    .finally(() => {
      listener.close();
      box.remove();
    });

  const [record] = report.reviewers;
  const offersTools = ({ request }: Exchange): boolean => JSON.parse(request).tools?.length > 0;
  const written = sum(exchanges.map(outputTokensOf));
  const checks = {
    "finished a stream with tools on offer": exchanges.some((it) => offersTools(it) && it.isStream && endOf(it)),
    "refused no request": exchanges.every(({ status }) => status === 200),
    "was read to its token count": written > 0 && record.outputTokens === written,
    "led to the finding": finds === undefined || report.findings.some(({ title }) => title === finds),
  };
  console.log(`  ${reviewer}: ${report.status}, exit ${code}. ${record.reason ?? ""}`);
  for (const exchange of exchanges) {
    const form = `${exchange.isStream ? "stream" : "plain body"} of ${exchange.messages.length}`;
    const tools = offersTools(exchange) ? "with" : "without";
    console.log(`    ${tools} tools: HTTP ${exchange.status}, ${form}, ended by ${endOf(exchange)}`);
    if (exchange.status !== 200) console.log(`      ${JSON.stringify(exchange.messages)}`);
  }
  const misses = Object.entries(checks).filter(([, holds]) => !holds);
  for (const [check] of misses) console.log(`    FAILED: ${check}`);
  return misses.length === 0;
}
