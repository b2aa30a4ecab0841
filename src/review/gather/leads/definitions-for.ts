import { groupBy, unique } from "../../../base/collections.ts";
import type { LineRange } from "../../../base/text/enclosing.ts";
import type { Session } from "../../session.ts";
import { withExtent } from "../../source/declarations.ts";
import { chooseLeads, renderEvidence } from "../evidence.ts";
import { definitionLead, findUsedDefinitions } from "./used-definitions.ts";

type Lines = LineRange & Readonly<{ file: string }>;

export type DefinitionsWanted = Readonly<{
  /** Lines of the reviewed tree, whose names are followed. */
  lines: readonly Lines[];
  /** Names that prose gives, such as `total` or `Cart.add`. They rank first. */
  names?: readonly string[];
  /** Lines that the prompt holds already. */
  shown?: readonly Lines[];
  tokens: number;
}>;

const MOST_FILES = 30;
const MOST_NAMES = 12;
const MOST_NAMESAKES = 3;

/** Masked listings of the definitions that some lines or names refer to, within a budget. Empty with `--no-explore`. */
export async function definitionsFor(
  session: Pick<Session, "source" | "request">,
  wanted: DefinitionsWanted,
): Promise<string> {
  const { lines, names = [], shown = [], tokens } = wanted;
  const { source, request } = session;
  if (!request.config.settings.explore) return "";
  const rangesIn = groupBy(lines, ({ file }) => file);
  const read = await source.show([...rangesIn.keys()]);
  const readings = [...read.values()].map((file) => ({ file, ranges: rangesIn.get(file.path) ?? [] }));
  const [used, ...named] = await Promise.all([
    findUsedDefinitions(session, readings),
    ...unique(names)
      .slice(0, MOST_NAMES)
      .map((name) => source.definitions(name)),
  ]);
  const definitions = [
    ...named
      .flatMap((namesakes) =>
        namesakes.length <= MOST_NAMESAKES ? namesakes : namesakes.filter(({ file }) => read.has(file)),
      )
      .map((definition) => ({ ...definition, worth: 10 })),
    ...used,
  ];
  const files = await source.show(unique(definitions.map(({ file }) => file)).slice(0, MOST_FILES));
  const isShown = ({ file, line, endLine }: Lines): boolean =>
    [...shown, ...lines].some((other) => other.file === file && other.line <= line && endLine <= other.endLine);
  const leads = definitions.flatMap((definition) => {
    const file = files.get(definition.file);
    return file && !isShown(withExtent(definition, file.newLines)) ? definitionLead(definition, file, () => true) : [];
  });
  return renderEvidence(chooseLeads(leads, { wanted: tokens, room: tokens }));
}
