const TRAILER = /^((signed-off|co-authored|reviewed|acked|tested)-by|[\w-]+-id):\s/i;
const SETUP_HEADING =
  /^(quick ?start|getting started|install(ation|ing)?|prerequisites|((dev(elopment)?|local|environment) )?set ?up|((common|useful|essential|key|build|dev(elopment)?) )?commands|running( locally| (the )?tests)?|persona(lity)?|table of contents)$/i;
const RULE = /\b(must|never|always|should|do not|don't|avoid|only|required?)\b/i;
/** Shorter guidelines are sent as they are. */
const LONG_GUIDELINES = 4000;

/** A squashed log says many things twice, and its trailers say nothing about the code. */
export function withoutRepeats(message: string): string {
  const seen = new Set<string>();
  const lines = message.split(/\r?\n/).filter((line) => {
    const entry = line.replace(/^\* /, "").replace(/ \(#\d+\)$/, "");
    const isRepeat = line.startsWith("* ") && seen.has(entry);
    seen.add(entry);
    return !isRepeat && !TRAILER.test(line);
  });
  return lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** Guidelines for coding agents also tell how to install and run a project. Such a section goes, unless it has a rule. */
export function withoutSetup(guidelines: string): string {
  if (guidelines.length <= LONG_GUIDELINES) return guidelines;
  const sections: string[][] = [[]];
  let isInCode = false;
  for (const line of guidelines.split("\n")) {
    if (/^\s*(```|~~~)/.test(line)) isInCode = !isInCode;
    if (!isInCode && /^#+ /.test(line)) sections.push([]);
    sections.at(-1)?.push(line);
  }
  const isSetup = ([heading = "", ...body]: readonly string[]): boolean =>
    SETUP_HEADING.test(heading.replace(/[^\w ]/g, "").trim()) && !RULE.test(body.join("\n"));
  return sections
    .filter((section) => !isSetup(section))
    .flat()
    .join("\n");
}
