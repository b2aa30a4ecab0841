import { printable } from "../../../base/text/printable.ts";
import { withoutLogCommands } from "../../../render/log-text.ts";
import { describeOtherPlaces } from "../../../render/places.ts";
import type { JobLog } from "../../ci/job.ts";

const LEVELS = { critical: "error", warning: "warning", info: "notice" };

const harmless = (text: string): string => withoutLogCommands(printable(text));

/** Writes the runner's workflow commands, such as `::warning::`. It reads them on either stream. */
export function actionsLog(stream: NodeJS.WritableStream): JobLog {
  let hasFailed = false;
  function command(name: string, text: string, properties: object = {}): void {
    const fields = Object.entries(properties).flatMap(([key, value]) =>
      value ? `${key}=${harmless(String(value)).replace(/[%\r\n:,]/g, encodeURIComponent)}` : [],
    );
    stream.write(`::${`${name} ${fields.join(",")}`.trim()}::${text.replace(/[%\r\n]/g, encodeURIComponent)}\n`);
  }
  return {
    info: (text) => stream.write(`${harmless(text)}\n`),
    warn: (text) => command("warning", harmless(text)),
    mask: (secret) => command("add-mask", secret),
    fail(text) {
      hasFailed = true;
      command("error", harmless(text));
    },
    hasFailed: () => hasFailed,
    // One annotation for all places: GitHub shows only ten of each level for a step.
    annotate({ severity, title, description, file, line, endLine, alsoAt }) {
      const text = [description || title, describeOtherPlaces({ alsoAt })].filter(Boolean).join("\n");
      command(LEVELS[severity], harmless(text), { title, file, line, endLine });
    },
  };
}
