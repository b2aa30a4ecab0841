import { listOf } from "../src/base/text/text.ts";
import { DOOR_NAMES, otherDefaults, showValue } from "../src/render/setting-text.ts";
import { type NamedOption, OPTIONS } from "../src/settings/options/table.ts";
import { SETTINGS_VERSION } from "../src/settings/settings-file.ts";

export function renderSettingsSchema(): string {
  const properties = OPTIONS.filter((option) => option.scope !== "run").map((option) => [
    option.name,
    {
      description: [option.description, scopeOf(option)].filter(Boolean).join(" "),
      ...option.type.jsonSchema,
      default: option.doorDefaults ? undefined : option.default,
    },
  ]);
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Quorum settings",
    description: "A repository's .quorum.yml, or a user's quorum/config.yml.",
    type: "object",
    additionalProperties: false,
    properties: {
      $schema: { type: "string" },
      version: { description: "The version of this file's format.", const: SETTINGS_VERSION },
      ...Object.fromEntries(properties),
    },
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}

const scopeOf = ({ scope }: NamedOption): string =>
  ({ user: "Not in a repository's files.", run: "Not in a settings file.", any: "" })[scope ?? "any"];

const INTRODUCTION = `<!-- Generated from src/settings by \`npm run generate\`. -->

# Settings

To set something for your whole team, commit a \`.quorum.yml\` at the repository's root:

\`\`\`yaml
# yaml-language-server: $schema=path/to/quorum.schema.json
version: ${SETTINGS_VERSION}
fail-on: warning
exclude: ["*.snap", "docs/**"]
\`\`\`

Each setting has one name. It is a key in a settings file and, if it applies to pull requests or pushes, an input of the
action. Its variable is \`QUORUM_\` and the name in capitals: \`max-diff-lines\` is \`QUORUM_MAX_DIFF_LINES\`.

The strongest source wins:

1. a flag or an action input
2. the environment
3. \`.env\`, in the terminal
4. the repository's \`.quorum.yml\` (or \`.quorum.yaml\`), and for its own files, [that of a folder](rules.md#settings-for-one-folder)
5. your own \`$XDG_CONFIG_HOME/quorum/config.yml\`, by default \`~/.config/quorum/config.yml\`
6. the default

\`exclude\`, \`exclude-paths\` and \`prompt\` add up instead: every source's value holds. A \`!pattern\` takes back only what its
own list excludes. [Privacy](privacy.md#excluding-files) says when a new exclusion starts to hold.
A repository's files can lower the \`max-cost\` of your own file, but not raise it.

\`quorum config show\` lists each value with its source; [the terminal](terminal.md#change-settings) has the other commands.
An empty value means not given. A repository's files can never name a program, an endpoint or a file outside the
repository, and their \`reviewers\` can only narrow your own choice. On \`azure\`, \`bedrock\`, \`ollama\` and
\`openai-compatible\` a model's name decides where the code goes, so they cannot replace or back up a model that you named.`;

/** A setting is listed once, under the first of these that it fits. */
const SECTIONS: readonly (readonly [string, (doors: readonly string[]) => boolean])[] = [
  ["Reviews", (doors) => doors.length === 0 || doors.length > 2],
  ["Terminal", (doors) => doors.includes("terminal")],
  ["Commit gate", (doors) => doors.includes("gate")],
  ["Pull requests and pushes", (doors) => doors.length === 2],
  ["Pull requests", (doors) => doors.includes("pull-request")],
  ["Pushes", () => true],
];

const isActionOnly = (doors: readonly string[]): boolean => !doors.includes("terminal") && !doors.includes("gate");

const code = (text: string): string => `\`${text}\``;

function rowOf(option: NamedOption): string {
  const show = (value: unknown): string => (showValue(option, value) ? code(showValue(option, value)) : "");
  const { description, doors, flag, type, variables } = option;
  const meaning = [
    description,
    type.jsonSchema.enum && `One of ${listOf((type.jsonSchema.enum as string[]).map(code), "or")}.`,
    Array.isArray(option.default) && `${type.expected.replace(/^a/, "A").replace(" of text", "")}.`,
    variables && `Also ${listOf(variables.map(code))}.`,
    doors && doors.length > 1 && !isActionOnly(doors) && `For: ${doors.map((door) => DOOR_NAMES[door]).join(", ")}.`,
    scopeOf(option),
  ];
  const cells = [
    code(option.name) + (flag ? `<br>${code(flag)}` : ""),
    [show(option.default), ...otherDefaults(option, show)].filter(Boolean).join("<br>"),
    meaning.filter(Boolean).join(" "),
  ];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

export function renderSettingsPage(): string {
  const sections = SECTIONS.flatMap((section) => {
    const options = OPTIONS.filter(({ doors = [] }) => SECTIONS.find(([, fits]) => fits(doors)) === section);
    const table = ["| Setting and flag | Default | Meaning |", "|---|---|---|", ...options.map(rowOf)];
    return options.length > 0 ? [`## ${section[0]}`, table.join("\n")] : [];
  });
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}
