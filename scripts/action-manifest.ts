import { stringify } from "yaml";
import { unique } from "../src/base/collections.ts";
import { OUTPUTS, PULL_REQUEST_OUTPUTS } from "../src/hosts/ci/outputs.ts";
import { INPUTS } from "../src/hosts/github/actions/job.ts";
import type { NamedOption } from "../src/settings/options/table.ts";

const shown = (value: unknown): string => [value ?? []].flat().join(", ");

/** Defaults are told, not declared: a declared one would override `.quorum.yml`. */
function describe(option: NamedOption): string {
  const doors = (["pull-request", "push"] as const).filter((door) => option.doors?.includes(door) ?? true);
  const [usual, onPush] = unique(doors.map((door) => shown(option.doorDefaults?.[door] ?? option.default)));
  return [
    option.description,
    option.type.jsonSchema.enum && `One of ${option.type.expected}.`,
    usual && `Default: ${usual}${onPush ? ` for a pull request, ${onPush} for a push` : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function renderActionManifest(): string {
  const inputs = INPUTS.map((option) => [
    option.name,
    { description: describe(option), ...(option.key === "githubToken" ? { default: "${{ github.token }}" } : {}) },
  ]);
  const outputs = Object.entries({ ...OUTPUTS, ...PULL_REQUEST_OUTPUTS });
  const manifest = {
    name: "Quorum review",
    description: "Reviews pull requests and pushes with several models, keeps what holds up, and never repeats itself.",
    branding: { icon: "check-circle", color: "purple" },
    inputs: Object.fromEntries(inputs),
    outputs: Object.fromEntries(outputs.map(([name, description]) => [name, { description }])),
    runs: { using: "node24", main: "dist/action.js" },
  };
  return `# Generated from the option table by \`npm run generate\`.\n${stringify(manifest, { lineWidth: 120 })}`;
}
