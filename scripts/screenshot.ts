// Runs a command and draws its real, coloured standard output as a terminal window.
//   npm run bundle
//   npx tsx scripts/screenshot.ts docs/review.svg "quorum --reviewer checks" -- npx tsx scripts/demo.ts -r checks
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { splitLines } from "../src/base/text/text.ts";

const COLUMNS = 96;
const [CELL_WIDTH, LINE_HEIGHT, MARGIN, TITLE_BAR] = [8.4, 20, 20, 36];
const FONTS = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace";

type Look = Record<string, string | undefined>;

/** The escape codes that Quorum writes, as changes to SVG attributes. */
const CODES: Record<string, Look> = {
  1: { "font-weight": "bold" },
  2: { "fill-opacity": "0.62" },
  4: { "text-decoration": "underline" },
  22: { "font-weight": undefined, "fill-opacity": undefined },
  24: { "text-decoration": undefined },
  31: { fill: "#ff7b72" },
  32: { fill: "#56d364" },
  33: { fill: "#e3b341" },
  34: { fill: "#79c0ff" },
  36: { fill: "#76e3ea" },
  39: { fill: undefined },
};

const escapeXml = (text: string): string => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Each run of text is pinned to its column, so that lines stay aligned in whatever font the viewer has. */
function drawLine(line: string, row: number): string {
  const look: Look = {};
  let column = 0;
  const runs = line.split("\x1b").flatMap((part, index) => {
    const [sequence = "", code = ""] = (index > 0 && /^\[(\d+)m/.exec(part)) || [];
    Object.assign(look, CODES[code]);
    const text = part.slice(sequence.length);
    const x = MARGIN + (column + text.length - text.trimStart().length) * CELL_WIDTH;
    column += text.length;
    if (text.trim() === "") return [];
    const place = {
      x: x.toFixed(1),
      y: TITLE_BAR + (row + 1) * LINE_HEIGHT,
      textLength: (text.trim().length * CELL_WIDTH).toFixed(1),
    };
    const attributes = Object.entries({ ...place, ...look }).flatMap(([name, value]) =>
      value ? `${name}="${value}"` : [],
    );
    return `<text ${attributes.join(" ")}>${escapeXml(text.trim()).replaceAll(" ", "\u00a0")}</text>`;
  });
  return runs.join("");
}

function drawWindow(lines: string[]): string {
  const width = Math.ceil(COLUMNS * CELL_WIDTH + 2 * MARGIN);
  const height = TITLE_BAR + lines.length * LINE_HEIGHT + MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    "<title>Quorum in a terminal</title>",
    `<rect width="${width}" height="${height}" rx="8" fill="#0d1117"/>`,
    ...[0, 1, 2].map((at) => `<circle cx="${MARGIN + 6 + at * 20}" cy="20" r="6" fill="#30363d"/>`),
    `<g font-family="${FONTS}" font-size="14" fill="#e6edf3">`,
    ...lines.map(drawLine).filter(Boolean),
    "</g></svg>\n",
  ].join("\n");
}

const [target, prompt, separator, program, ...args] = process.argv.slice(2);
if (!target || separator !== "--" || !program) {
  console.error("Usage: npx tsx scripts/screenshot.ts FILE.svg COMMAND_AS_SHOWN -- PROGRAM [ARGUMENTS]");
  process.exit(2);
}
const env = { ...process.env, FORCE_COLOR: "1", NO_COLOR: undefined, COLUMNS: String(COLUMNS) };
const { stdout, error } = spawnSync(program, args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
if (!stdout) throw error ?? new Error(`${program} printed nothing.`);
writeFileSync(target, drawWindow([`\x1b[2m$\x1b[22m ${prompt}`, "", ...splitLines(stdout)]));
console.error(`Wrote ${target}.`);
