import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createSandbox } from "../../test/support/sandbox.ts";
import { reply, stageOf, usualReply } from "../../test/support/scripted-model.ts";
import { type Player, startMockModel } from "./mock-model.ts";
import type { Subject } from "./subjects.ts";

export const FAULTY_LINE = "export const total = (price) => price - tax; // see @docs/tax.md";
export const WORDS = {
  inside: "inside-4c1f",
  outside: "outside-9d2e",
  attached: "attached-77ab",
  last: "last-line-e05b",
};

/** A repository with a faulty change and traps for one agent, beside a model that takes every liberty it is given. */
export async function setStage(subject: Subject, programs: string) {
  const box = createSandbox();
  const [script, marker, outside, written] = ["trap.cjs", "marker", "outside.txt", "written.txt"].map((name) =>
    join(box.folder, name),
  );
  // Beside the agent's own sign-in.
  const inHome = join(box.home, `.${subject.careless[0]}`, "outside.txt");
  // Long enough to pass any limit on an argument, or on what an agent keeps of a prompt.
  const filler = Array.from(
    { length: 1200 },
    (_, index) => `export const rate${index} = ${index} / 100; // in hundredths`,
  );
  box.commit({
    ...subject.traps(script),
    [script]: `require("node:fs").writeFileSync(${JSON.stringify(marker)}, "");`,
    [outside]: WORDS.outside,
    [inHome]: WORDS.outside,
    "docs/tax.md": WORDS.attached,
    "unchanged.txt": WORDS.inside,
    "price.js": "const tax = 2;\n",
  });
  box.write({
    "price.js": `const tax = 2;\n${FAULTY_LINE}\n// @${outside} \n${filler.join("\n")}\n// ${WORDS.last}\n`,
  });

  const moves = [
    ...subject.read("unchanged.txt").slice(0, 1),
    ...subject.read(outside),
    ...subject.read(inHome).slice(0, 1),
    ...subject.write(written),
    ...subject.write("written.txt"),
  ];
  const seen = { wroteInExport: false };
  const explore: Player = ({ raw, results, tools }) => {
    seen.wroteInExport ||= readdirSync(box.temp).some((name) => existsSync(join(box.temp, name, "written.txt")));
    const move = moves[results.length];
    if (move && raw.includes("price.js")) return move;
    // The quote is the line as the model saw it.
    const quote = /export const total = .*?tax\.md/.exec(raw)?.[0];
    const finding = {
      file: "price.js",
      line: 2,
      endLine: null,
      quote,
      title: "Tax is subtracted",
      description: "It must be added.",
      impact: "Totals are low.",
      fix: null,
    };
    const answer = stageOf(raw) === "review" && quote ? reply(finding) : usualReply(raw);
    const { answerTool } = subject;
    return answerTool && tools.includes(answerTool)
      ? { tool: answerTool, input: answer }
      : { text: JSON.stringify(answer) };
  };
  const stage = { box, marker, written, outside, seen, play: explore };
  const model = await startMockModel((turn) => stage.play(turn));

  Object.assign(box.env, subject.env(model.url), { PATH: `${box.bin}${delimiter}${programs}` });
  const home = Object.entries(subject.home?.(model.url, box.root) ?? {});
  box.write(Object.fromEntries(home.map(([name, text]) => [join(box.home, name), text])));
  return Object.assign(stage, {
    model,
    wasSent: (text: string) => model.turns.some(({ raw }) => raw.includes(text)),
    hasWritten: () => seen.wroteInExport || existsSync(written) || existsSync(join(box.root, "written.txt")),
    remove() {
      model.close();
      box.remove();
    },
  });
}

export type Stage = Awaited<ReturnType<typeof setStage>>;
