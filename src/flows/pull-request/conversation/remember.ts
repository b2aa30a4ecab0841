import { createMasker } from "../../../base/secrets/masker.ts";
import { paragraphs } from "../../../render/markdown/blocks.ts";
import { markdownBlock, markdownCode } from "../../../render/markdown/text.ts";
import { ruleTreeOf } from "../../../review/gather/rules/rule-tree.ts";
import { draftRules } from "../../../review/learn/draft-rules.ts";
import { folderGlob, type Lesson, ruleFileOf } from "../../../review/learn/rule-file.ts";
import type { CommandContext, CommandResult } from "./commands.ts";
import { splitId } from "./messages.ts";
import type { Waiting } from "./waiting.ts";

const MOST_RULES = 3;

/** Answers with a rule file for a person to commit. Nothing is stored. */
export async function remember(context: CommandContext, waiting: Waiting, argument: string): Promise<CommandResult> {
  const { change, config, findings, consultant } = context;
  const { id, rest } = splitId(argument);
  const named = findings.find((finding) => finding.id === id);
  const finding = named ?? findings.find(({ id }) => waiting.findingIds.includes(id));
  const reason = named ? rest : argument;
  if (reason === "") return { text: "Say what to remember, as in `/quorum remember Amounts are integers, in cents.`" };
  const file = finding?.file ?? waiting.thread?.place?.path ?? null;
  const lessons: Lesson[] = [{ finding, file, reason }];

  // The person asked for this rule, so it is proposed even if the team has one like it.
  const outcome = await consultant.ask((request) => draftRules(request, lessons, []));
  const drafts = "reply" in outcome ? outcome.reply.slice(0, MOST_RULES) : [];
  const text = await createMasker(config.env).mask(reason);
  const asWritten = { name: text, text, paths: file ? [folderGlob(file)] : [], lessons };
  const taken = new Set([...(await ruleTreeOf(change, config)).paths, ...change.files.map(({ path }) => path)]);
  const blocks = (drafts.length > 0 ? drafts : [asWritten]).flatMap((draft) => {
    const rule = ruleFileOf(draft, (file) => taken.has(file));
    taken.add(rule.file);
    return [`Commit this as ${markdownCode(rule.file)}:`, markdownBlock(rule.content.trimEnd(), "markdown")];
  });
  return {
    text: paragraphs([
      drafts.length === 0 && "No model worded a rule, so these are your own words.",
      ...blocks,
      "It holds once it is in the base branch. Until then, Quorum remembers nothing.",
    ]),
  };
}
