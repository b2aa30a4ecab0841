import { type Command, Option } from "commander";
import type { ChangeChoice } from "../../../git/change/choose-change.ts";
import { addChangeFlags } from "../flags/change-flags.ts";
import { tell, writeResult } from "../terminal/output.ts";

const FORMATS = ["text", "json", "mermaid"] as const;

type ImpactFlags = ChangeChoice & Readonly<{ format: (typeof FORMATS)[number]; output?: string }>;

export function addImpactCommand(program: Command): void {
  addChangeFlags(
    program.command("impact").description("Show the changed definitions and their callers, without a model"),
  )
    .addOption(new Option("--format <format>", "how to print the result").choices(FORMATS).default("text"))
    .option("-o, --output <file>", "write the result to this file")
    .action(showImpact);
}

async function showImpact(paths: string[], { format, output, ...choice }: ImpactFlags): Promise<void> {
  const { findImpact } = await import("../../../flows/local/find-impact.ts");
  const impact = await findImpact({ ...choice, paths });
  if (format === "json") return writeResult(JSON.stringify(impact, null, 2), output);
  const { describeUnanalysed, renderImpact } = await import("../../../render/impact-text.ts");
  if (format === "text") return writeResult(renderImpact(impact), output);
  const { renderMermaid } = await import("../../../render/markdown/impact-mermaid.ts");
  for (const line of describeUnanalysed(impact.unanalysed)) tell(line);
  return writeResult(renderMermaid(impact.symbols), output);
}
