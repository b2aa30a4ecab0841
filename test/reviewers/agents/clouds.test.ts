import { join } from "node:path";
import { expect, test } from "vitest";
import { changedRepository, seat, standIn } from "./stand-in.ts";

const AWS = ["AWS_PROFILE", "AWS_SECRET_ACCESS_KEY"];
const AZURE = ["AZURE_CLIENT_SECRET"];
const GOOGLE = ["GOOGLE_APPLICATION_CREDENTIALS", "GCLOUD_PROJECT"];
const ALL = [
  ...AWS,
  ...AZURE,
  ...GOOGLE,
  "AZURE_API_KEY",
  "AZURE_RESOURCE_NAME",
  "AZURE_DEVOPS_EXT_PAT",
  "OWN_KEY",
  "TEAM",
];

const CODEX_PROVIDERS = `
[model_providers.azure]
env_key = "AZURE_API_KEY"
env_http_headers = { "X-Team" = "TEAM" }
[model_providers.entra.auth]
command = "az"
[model_providers.own]
env_key = "OWN_KEY"
[profiles.work]
model_provider = "azure"
`;
const codex = (choice: string) => ({ ".codex/config.toml": choice + CODEX_PROVIDERS });
const OPENCODE = `{ // mine
  "model": "own/large",
  "provider": {"own": {"options": {"apiKey": "{env:OWN_KEY}"}}, "other": {"options": {"apiKey": "{env:TEAM}"}}}}`;

test.each<[string, object, object, string[]]>([
  ["claude", { CLAUDE_CODE_USE_BEDROCK: "0" }, {}, []],
  ["claude", { CLAUDE_CODE_USE_MANTLE: "1" }, {}, AWS],
  ["claude", { CLAUDE_CODE_USE_VERTEX: "true" }, {}, GOOGLE],
  ["claude", {}, { ".claude/settings.json": '{"env": {"CLAUDE_CODE_USE_FOUNDRY": "1"}}' }, AZURE],
  ["codex", {}, codex(""), []],
  ["codex", {}, codex('model_provider = "amazon-bedrock"'), AWS],
  ["codex", {}, codex("model_provider = 'entra'"), AZURE],
  ["codex", {}, codex('model_provider = "own"\nprofile = "work"'), ["AZURE_API_KEY", "TEAM"]],
  ["opencode:amazon-bedrock/large", {}, {}, AWS],
  ["opencode:azure/large", {}, {}, [...AZURE, "AZURE_API_KEY", "AZURE_RESOURCE_NAME"]],
  ["opencode:google-vertex-anthropic/large", {}, {}, GOOGLE],
  ["opencode", {}, { ".config/opencode/opencode.jsonc": OPENCODE }, ["OWN_KEY"]],
  ["gemini-cli", { GEMINI_API_KEY: "dummy" }, {}, []],
  ["gemini-cli", {}, { ".gemini/.env": "GOOGLE_GENAI_USE_VERTEXAI=true\n" }, GOOGLE],
  ["gemini-cli", {}, { ".gemini/settings.json": '{"security": {"auth": {"selectedType": "vertex-ai"}}}' }, GOOGLE],
  ["agy", {}, {}, []],
  ["agy", { AGY_ADC_AUTH: "true" }, {}, GOOGLE],
])("%s with %j and %j gets %j and no other cloud variable", async (name, switches, files, wanted) => {
  const box = changedRepository();
  const agent = standIn(box, name.split(":")[0]);
  for (const [path, text] of Object.entries(files)) box.write({ [join(box.home, path)]: text });
  const env = { ...Object.fromEntries(ALL.map((variable) => [variable, "dummy-secret"])), ...switches };
  await box.report([...seat(name), "--no-explore"], { env });
  expect(ALL.filter((variable) => variable in agent.runs()[0].env)).toEqual(wanted);
});

test("Gemini CLI's refusal of a personal account advises agy, not another sign-in", async () => {
  const box = changedRepository();
  standIn(box, "gemini-cli", 'console.error("Error authenticating: IneligibleTierError"); process.exit(1);');
  const { report } = await box.report(seat("gemini-cli"));
  expect(JSON.stringify(report.reviewers[0])).toMatch(/no longer serves personal accounts.*--reviewer agy/);
});
