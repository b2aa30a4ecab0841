import { sum } from "../../base/collections.ts";
import { parseJson } from "../../base/text/json.ts";
import type { Usage } from "../reviewer.ts";
import type { ProgramResult } from "../run-program.ts";
import type { Driver, Printed } from "./drivers/driver.ts";

/** A reply, or the agent's own words about why there is none. */
export type Output = Readonly<{ usage: Usage } & ({ text: string } | { words: string })>;

/** Longer prose is about the code, and its words say nothing about the agent. */
const LONGEST_NOTICE = 400;

const parse = (text: string): Printed[] => [parseJson(text)].flat().filter((value) => value instanceof Object);

/** One JSON value, perhaps after a banner, or one on each line. */
export function parsePrinted(stdout: string): Printed[] {
  const whole = parse(stdout.slice(Math.max(stdout.search(/^[{[]/m), 0)));
  return whole.length > 0 ? whole : stdout.split("\n").flatMap((line) => (line.startsWith("{") ? parse(line) : []));
}

const asText = (value: unknown): string =>
  typeof value === "string" ? value : (JSON.stringify(value ?? undefined) ?? "");

const total = (counts: readonly unknown[] = []): number => sum(counts.filter((count) => typeof count === "number"));

export function readOutput(driver: Driver, { code, stdout, stderr }: ProgramResult): Output {
  // Gemini CLI prints the result of a failed run on standard error.
  const printed = stdout.trim() ? parsePrinted(stdout) : parsePrinted(stderr).filter(({ error }) => error);
  // A wrapper script in the agent's place may print the bare reply.
  const outcome = driver.read(printed, stderr) ?? {
    reply: printed.some(({ type, event }) => type ?? event) ? "" : stdout,
  };
  const usage = {
    inputTokens: total(outcome.inputTokens),
    outputTokens: total(outcome.outputTokens),
    costUsd: typeof outcome.costUsd === "number" ? outcome.costUsd : null,
  };
  const text = asText(outcome.reply).trim();
  if (outcome.error) return { usage, words: asText(outcome.error) };
  if (code === 0 && (/[{[]/.test(text) || text.length > LONGEST_NOTICE)) return { usage, text };

  const notice = text.length > LONGEST_NOTICE ? "" : text;
  const ending = code === null ? "It was killed." : `Nothing, and it exited with code ${code}.`;
  return { usage, words: (code === 0 ? notice || stderr : `${stderr}\n${notice}`).trim() || ending };
}
